#include <orrery/app/input.hpp>
#include <orrery/builtins.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/physics.hpp>
#include <orrery/view.hpp>

namespace orrery {

void builtins(App& app) {
    app.import(input).import(input_movement_system).import(gameplay).import(physics_3d).import(view_3d);
}

} // namespace orrery
