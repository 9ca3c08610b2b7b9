#include "body_tree.hpp"
#include "touching.hpp"

#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void find_contacts(Query<Entity, Mut<Contacts>, const Sweep*, const CollisionShape*, const Dead*> sensors,
                   Query<Entity, const Sweep, const CollisionShape, Without<Dead>> shapes, Workers workers,
                   Publish<ContactBegan> began, Publish<ContactEnded> ended) {
    if (sensors.empty()) return;
    std::vector<Body> bodies;
    bodies.reserve(shapes.size());
    for (const auto [entity, path, shape] : shapes) bodies.emplace_back(entity, path, shape);
    std::vector<Probe> probes;
    for (const auto [entity, contacts, path, shape, dead] : sensors)
        probes.push_back({path && shape && !dead ? Body(entity, *path, *shape) : Body::absent(entity)});
    const Touches touches = BodyTree(std::move(bodies)).search(probes, workers);

    std::size_t probe = 0;
    for (const auto [entity, contacts, path, shape, dead] : sensors) {
        std::vector<Entity> lasting = follow_touches(
            contacts->touching, touches.of(probe++), [&](const Touch& touch) { began({entity, touch.other}); },
            [&](Entity other) { ended({entity, other}); });
        if (lasting != contacts->touching) contacts.write().touching = std::move(lasting);
    }
}

} // namespace

void contact_system(App& app) {
    app.import(sweep_system);
    app.system<find_contacts>("Contact").phase(OnValidate);
}

} // namespace orrery
