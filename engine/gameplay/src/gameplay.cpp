#include <orrery/gameplay.hpp>

namespace orrery {

void gameplay(App& app) {
    app.import(timer_system).import(movement_system).import(decay_system);
    app.import(sweep_system).import(contact_system).import(hits_system);
    app.import(health_system).import(respawn_system).import(death_system);
    app.import(hierarchy_transform_system);
}

} // namespace orrery
