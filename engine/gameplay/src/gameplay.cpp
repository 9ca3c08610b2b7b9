#include <orrery/gameplay.hpp>

namespace orrery {

void gameplay(App& app) {
    app.import(timer_system).import(movement_system).import(decay_system).import(hierarchy_transform_system);
}

} // namespace orrery
