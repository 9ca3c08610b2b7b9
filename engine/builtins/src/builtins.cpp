#include <orrery/app/input.hpp>
#include <orrery/app/input_commands.hpp>
#include <orrery/behaviours.hpp>
#include <orrery/builtins.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/gameplay/commands.hpp>
#include <orrery/particles.hpp>
#include <orrery/particles/commands.hpp>
#include <orrery/physics.hpp>
#include <orrery/physics/commands.hpp>
#include <orrery/physics_2d.hpp>
#include <orrery/scene/game_commands.hpp>
#include <orrery/script.hpp>
#include <orrery/sound.hpp>
#include <orrery/sound/commands.hpp>
#include <orrery/tiles.hpp>
#include <orrery/tiles/commands.hpp>
#include <orrery/ui.hpp>
#include <orrery/ui/commands.hpp>
#include <orrery/view/commands.hpp>
#include <orrery/view_2d.hpp>

namespace orrery {

void builtins(App& app) {
    // Their systems have the whole world, and at the head of a phase they keep no others apart.
    app.import(scripts);
    app.import(input).import(input_movement_system).import(tilemaps).import(gameplay).import(behaviours);
    app.import(physics_3d).import(physics_2d).import(view_3d).import(view_2d);
    app.import(particles).import(ui).import(sound).import(script_hits);

    app.import(input_commands).import(game_commands).import(gameplay_commands).import(physics_commands);
    app.import(tilemap_commands).import(view_commands).import(particle_commands).import(ui_commands);
    app.import(sound_commands);
}

} // namespace orrery
