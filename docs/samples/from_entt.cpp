// One rule in EnTT and in Orrery, and the differences that the manual claims between the two.
#include <orrery/ecs.hpp>

#include <entt/entity/registry.hpp>

using namespace orrery;

struct Fuse {
    float seconds = 1;
};
struct Frozen {};

namespace with_entt {

void age(entt::registry& registry, float dt) {
    for (auto [entity, fuse] : registry.view<Fuse>(entt::exclude<Frozen>).each()) {
        fuse.seconds -= dt;
        if (fuse.seconds <= 0) registry.destroy(entity);
    }
}

bool only_the_short_fuse_ends_and_nothing_moves() {
    entt::registry registry;
    const entt::entity brief = registry.create(), slow = registry.create(), frozen = registry.create();
    registry.emplace<Fuse>(brief, 1.F);
    registry.emplace<Fuse>(slow, 3.F);
    const Fuse* const before = &registry.emplace<Fuse>(frozen, 1.F);
    registry.emplace<Frozen>(frozen);
    const bool stayed = before == &registry.get<Fuse>(frozen);
    age(registry, 2);
    return stayed && !registry.valid(brief) && registry.get<Fuse>(slow).seconds == 1 && registry.valid(frozen);
}

} // namespace with_entt

namespace with_orrery {

void age(Entity entity, Fuse& fuse, Without<Frozen>, Dt dt, Commands<> commands) {
    fuse.seconds -= dt;
    if (fuse.seconds <= 0) commands.despawn(entity);
}

void fuses(World& world) {
    world.system<age>("Age").multi_threaded();
}

bool only_the_short_fuse_ends_and_a_row_moves() {
    World world;
    world.import(fuses);
    const Entity brief = world.spawn(Fuse{1}), slow = world.spawn(Fuse{3}), frozen = world.spawn(Fuse{1});
    const Fuse* const before = &world.get<const Fuse>(frozen);
    world.add(frozen, Frozen{});
    const bool moved = before != &world.get<const Fuse>(frozen);
    world.progress(2);
    return moved && !world.alive(brief) && world.get<const Fuse>(slow).seconds == 1 && world.alive(frozen);
}

} // namespace with_orrery

int main() {
    if (!with_entt::only_the_short_fuse_ends_and_nothing_moves()) return 1;
    return with_orrery::only_the_short_fuse_ends_and_a_row_moves() ? 0 : 1;
}
