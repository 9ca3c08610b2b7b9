#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void die(Entity entity, const Health& health, const Respawn* respawn, Changed<Health>, Without<Dead>,
         Publish<Died> died, Commands<Adds<Dead>> commands) {
    if (health.current > 0) return;
    died({entity, health.killer});
    if (respawn)
        commands.add(entity, Dead{});
    else
        commands.despawn(entity);
}

} // namespace

void death_system(App& app) {
    app.import(health_system).import(respawn_system);
    app.system<die>("Death").phase(PostUpdate);
}

} // namespace orrery
