#include <orrery/gameplay.hpp>

#include <algorithm>
#include <set>

namespace orrery {
namespace {

Health bounded(Health health) {
    health.current = std::max(0.0F, std::min(health.current, health.max));
    return health;
}

Health fold(Health health, const HealthRequest& request) {
    if (request.kind == HealthRequest::Kind::Respawn) return bounded({health.max, health.max});
    if (health.current == 0 || !(request.amount > 0)) return health;
    health.current += request.kind == HealthRequest::Kind::Heal ? request.amount : -request.amount;
    if (health.current <= 0) health.killer = request.source;
    return bounded(health);
}

void keep_health(Query<Entity, Changed<Health>> given, Events<HealthRequest> requests, SubWorld<Health> world,
                 Publish<Respawned> respawned) {
    // What stays the same is not written, so that it does not count as changed.
    const auto update = [&](Entity entity, const auto& change) {
        const Health* health = world.try_get<const Health>(entity);
        if (!health) return;
        if (const Health next = change(*health); next.current != health->current) world.get<Health>(entity) = next;
    };
    for (const Entity entity : given) update(entity, bounded);
    std::set<Entity> back; // the game and the timer may both ask in one frame
    for (const HealthRequest& request : requests) {
        update(request.target, [&](const Health& health) { return fold(health, request); });
        if (request.kind == HealthRequest::Kind::Respawn && world.has<Health>(request.target) &&
            back.insert(request.target).second)
            respawned({request.target});
    }
}

} // namespace

void health_system(App& app) {
    app.import(combat_components);
    app.system<keep_health>(Health::owner).phase(PostUpdate);
}

} // namespace orrery
