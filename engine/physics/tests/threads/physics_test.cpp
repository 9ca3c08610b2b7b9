#include "yard.hpp"

namespace test {
namespace {

struct Hovers {};

void hover(Entity entity, const Transform& transform, With<Hovers>, Res<const Physics3D> physics,
           Publish<Force> force) {
    const auto below = physics->cast_ray({transform.position, {0, -1, 0}, 3, entity});
    if (below) force({entity, {0, 6000 * (3 - below->distance), 0}, {}, below->point});
}

/// A pile of every shape, stirred by a paddle and a character, with bodies coming and going and one sudden crowd.
std::vector<std::uint64_t> history_3d(unsigned threads) {
    Yard yard;
    World& world = yard.world;
    world.set_threads(threads);
    world.set_grain(0);
    world.system<hover>("Hover").phase(FixedUpdate).multi_threaded();
    yard.floor();
    world.spawn(at(4, 0.5F, 4), RigidBody3D{.body_type = BodyType::Kinematic, .angular_velocity = {0, 2, 0}},
                Collider3D{.half_extents = {4, 0.4F, 0.2F}});
    world.spawn(at(4, 1, 4), Collider3D{.half_extents = Vec3(2), .is_sensor = true});
    world.spawn(at(-1, 1, 4), RigidBody3D{.velocity = {5, 0, 0}}, Collider3D{.shape = Shape3D::Capsule},
                Movable{.walking = true});
    Random random(7);
    std::vector<Entity> pile;
    pile.reserve(448);
    const auto drop = [&](int i) {
        const int layer = i / 64, row = i / 8 % 8;
        const Vec3 place = Vec3(i % 8, layer * 2 + 1, row) * 1.1F + static_cast<float>(random.below(100)) / 1000;
        const Shape3D shape = i % 5 == 4 ? Shape3D::Mesh : static_cast<Shape3D>(i % 5);
        const Entity made = world.spawn(Transform{place}, RigidBody3D{}, Collider3D{.shape = shape}, Mesh3D{});
        if (i % 9 == 0) world.add(made, Hovers{});
        return made;
    };
    for (int i = 0; i < 448; ++i) pile.push_back(drop(i));

    std::vector<std::uint64_t> hashes;
    for (int frame = 1; frame <= 120; ++frame) {
        const auto replaced = static_cast<int>(random.below(448));
        world.despawn(pile[replaced]);
        pile[replaced] = drop(replaced);
        if (frame == 90)
            for (int i = 0; i < 200; ++i) yard.ball(40 + static_cast<float>(i) / 500, 5);
        yard.play();
        if (frame % 20 == 0) hashes.push_back(yard.app.hash());
    }
    EXPECT_GT(yard.ended.size(), 1000U);
    for (const BodyContactBegan& event : yard.began)
        hashes.insert(hashes.end(), {event.a.bits(), event.b.bits(), std::bit_cast<std::uint32_t>(event.speed)});
    for (const BodyContactEnded& event : yard.ended) hashes.insert(hashes.end(), {event.a.bits(), event.b.bits()});
    return hashes;
}

TEST(PhysicsThreads, APileHasOneHistoryOnAnyNumber) {
    const std::vector<std::uint64_t> alone = history_3d(1);
    EXPECT_TRUE(history_3d(2) == alone);
    EXPECT_TRUE(history_3d(8) == alone);
}

} // namespace
} // namespace test
