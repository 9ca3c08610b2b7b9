#include "body_tree.hpp"
#include "touching.hpp"

#include <orrery/gameplay.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace {

using Attackers = Query<Entity, Mut<Attack>, const Sweep*, const CollisionShape*, const Team*, const Dead*>;
using Defenders = Query<Entity, const Sweep, const CollisionShape, const Team*, With<Defense>, Without<Dead>>;

Touches find_touches(Attackers attackers, Defenders defenders, Workers workers) {
    std::vector<Body> bodies;
    bodies.reserve(defenders.size());
    for (const auto [entity, path, shape, team] : defenders) bodies.emplace_back(entity, path, shape, team);
    std::vector<Probe> probes;
    probes.reserve(attackers.size());
    for (const auto [entity, attack, path, shape, team, dead] : attackers)
        probes.push_back({path && shape && !dead ? Body(entity, *path, *shape, team) : Body::absent(entity),
                          attack->source, attack->despawn_on_hit});
    return BodyTree(std::move(bodies)).search(probes, workers);
}

void hit(Attackers attackers, Defenders defenders, SubWorld<const Defense> world, Workers workers, Publish<Hit> publish,
         Publish<HealthRequest> request, Commands<> commands) {
    if (attackers.empty()) return;
    const Touches touches = find_touches(attackers, defenders, workers);

    std::vector<std::pair<double, Hit>> hits;
    std::size_t probe = 0;
    for (const auto [entity, attack, path, shape, team, dead] : attackers) {
        const auto strike = [&](const Touch& touch) {
            const float damage = std::max(0.0F, attack->damage - world.get<const Defense>(touch.other).armor);
            const Vec3 position = mix(glm::dvec3(path->from), glm::dvec3(path->to), touch.time);
            hits.push_back(
                {touch.time, {entity, touch.other, attack->source ? attack->source : entity, damage, position}});
        };
        const std::span<const Touch> found = touches.of(probe++);
        if (!attack->despawn_on_hit) {
            std::vector<Entity> lasting = follow_touches(attack->touching, found, strike, [](Entity) {});
            if (lasting != attack->touching) attack.write().touching = std::move(lasting);
        } else if (!found.empty()) {
            strike(found.front());
            commands.despawn(entity);
        }
    }

    // In the order in which they happened, so that the killer is the one whose hit came when health ran out.
    std::ranges::sort(hits, {}, [](const auto& h) { return std::tie(h.first, h.second.attacker, h.second.defender); });
    for (const auto& [time, event] : hits) {
        publish(event);
        request(HealthRequest::damage(event.defender, event.damage, event.source));
    }
}

} // namespace

void hits_system(App& app) {
    app.import(sweep_system);
    app.system<hit>("Hits").phase(OnValidate);
}

} // namespace orrery
