#include <orrery/gameplay.hpp>
#include <orrery/gameplay/world_positions.hpp>

namespace orrery {

void teleport(World& world, Entity entity, Vec3 position) {
    if (!world.alive(entity)) return;
    if (Transform* transform = world.try_get<Transform>(entity))
        transform->position = position;
    else
        world.add(entity, Transform{.position = position});

    WorldPositions positions(world);
    for (std::vector<Entity> pending{entity}; !pending.empty();) {
        const Entity moved = pending.back();
        pending.pop_back();
        for (const Entity child : world.children(moved)) pending.push_back(child);
        if (!world.has<CollisionShape>(moved)) continue;
        const Vec3 place = positions.of(world.try_get<const Transform>(moved), world.parent(moved));
        world.set(moved, Sweep{place, place});
    }
}

void teleport(Commands<> commands, Entity entity, Vec3 position) {
    commands.call([=](World& world) { teleport(world, entity, position); });
}

} // namespace orrery
