#include <orrery/gameplay.hpp>
#include <orrery/gameplay/world_positions.hpp>

namespace orrery {
namespace {

using Tree = SubWorld<const Transform>;
using NewShapes = Query<Entity, const Transform*, const Parent*, With<CollisionShape>, Without<Sweep>>;

Entity entity_of(const Parent* parent) {
    return parent ? parent->entity : Entity();
}

void start_sweeps(NewShapes fresh, Tree tree, Commands<> commands) {
    WorldPositions positions(tree);
    for (const auto [entity, transform, parent] : fresh) {
        const Vec3 place = positions.of(transform, entity_of(parent));
        commands.add(entity, Sweep{place, place});
    }
}

// A path is the difference of two places, so it does not matter what moved the entity.
void sweep(Query<Mut<Sweep>, const Transform*, const Parent*, With<CollisionShape>> shapes, NewShapes fresh,
           Query<Entity, With<Sweep>, Without<CollisionShape>> shapeless, Tree tree,
           Commands<Adds<Sweep>, Removes<Sweep>> commands) {
    WorldPositions positions(tree);
    for (const auto [path, transform, parent] : shapes) {
        const Vec3 place = positions.of(transform, entity_of(parent));
        if (path->from != place || path->to != place) path.write() = {path->to, place};
    }
    start_sweeps(fresh, tree, commands);
    for (const Entity entity : shapeless) commands.remove<Sweep>(entity);
}

} // namespace

void sweep_system(App& app) {
    app.import(combat_components).import(movement_system);
    app.system<start_sweeps>("SweepStart").before("Movement");
    app.system<start_sweeps>("FixedSweepStart").phase(FixedUpdate);
    app.system<sweep>("Sweep").phase(OnValidate);
}

} // namespace orrery
