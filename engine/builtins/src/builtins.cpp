#include <orrery/app/input.hpp>
#include <orrery/behaviours.hpp>
#include <orrery/builtins.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/particles.hpp>
#include <orrery/physics.hpp>
#include <orrery/physics_2d.hpp>
#include <orrery/sound.hpp>
#include <orrery/tiles.hpp>
#include <orrery/ui.hpp>
#include <orrery/view_2d.hpp>

namespace orrery {

void builtins(App& app) {
    app.import(input).import(input_movement_system).import(tilemaps).import(gameplay).import(behaviours);
    app.import(physics_3d).import(physics_2d).import(view_3d).import(view_2d);
    app.import(particles).import(ui).import(sound);
}

} // namespace orrery
