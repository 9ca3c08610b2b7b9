#include <orrery/components/seconds.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void wait(Entity entity, Dead& dead, const Respawn* respawn, Dt dt, Publish<HealthRequest> request,
          Commands<> commands) {
    dead.elapsed += dt.seconds;
    if (!respawn)
        commands.despawn(entity);
    else if (dead.elapsed + seconds_slack(respawn->delay, dt.seconds) >= respawn->delay)
        request(HealthRequest::respawn(entity));
}

// It follows the event and not the timer, so that a game's own request brings an entity back in the same way.
void put_back(Events<Respawned> events, SubWorld<const Respawn> world, Commands<Removes<Dead>> commands) {
    for (const auto [entity] : events) {
        commands.remove<Dead>(entity);
        if (const Respawn* respawn = world.try_get<const Respawn>(entity))
            teleport(commands, entity, respawn->position);
    }
}

} // namespace

void respawn_system(App& app) {
    app.import(health_system);
    app.system<wait>("RespawnTimer").before(Health::owner);
    app.system<put_back>("Respawn").after(Health::owner);
}

} // namespace orrery
