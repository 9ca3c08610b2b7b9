#include <orrery/gameplay.hpp>

namespace orrery {

void gameplay(App& app) {
    app.import(avatar_system);
    app.import(timer_system).import(movement_system).import(decay_system).import(delay_system);
    app.import(sweep_system).import(contact_system).import(hits_system);
    app.import(health_system).import(respawn_system).import(death_system);
    app.import(sprite_animation_system).import(hierarchy_transform_system);
}

} // namespace orrery
