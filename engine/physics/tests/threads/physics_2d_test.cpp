#include "level.hpp"

namespace test {
namespace {

/// A pile of every shape on a map that is dug away, with chains that break, a character, and one sudden crowd.
std::vector<std::uint64_t> history(unsigned threads) {
    Level level;
    World& world = level.world;
    world.set_threads(threads);
    world.set_grain(0);
    const Entity map = level.map({std::string(20, '-') + std::string(40, '#'), std::string(60, '#')});
    world.spawn(at(0, 21), box(20, 40),
                CharacterController2D{.velocity = {200, -200}, .step_height = 9, .push_mass = 5});
    const Shape2D shapes[] = {Box{18, 14}, Circle{9}, Capsule{4, 6}, Triangle{{-9, -6}, {9, -6}, {0, 9}}};
    Random random(7);
    Entity before;
    for (int i = 0; i < 400; ++i) {
        const int row = i / 40;
        const Vec2 place = Vec2(i % 40 + 2, row + 1) * 22.F + random.between(0, 1);
        const Entity made =
            world.spawn(at(place.x, place.y), RigidBody2D{.ccd = i % 7 == 0}, Collider2D{shapes[i % 4]});
        if (i % 5 > 2) world.add(made, Joint2D{before, joint_2d::Revolute{{-11, 0}, {11, 0}}, false, 30'000});
        before = made;
    }

    std::vector<std::uint64_t> hashes;
    for (int frame = 1; frame <= 120; ++frame) {
        world.get<Tilemap>(map).layers[0].cells.set(Cell(random.below(60), random.below(2)), 0);
        if (frame == 90)
            for (int i = 0; i < 150; ++i) level.disc(4000 + static_cast<float>(i) / 50, 0, 20);
        level.play();
        if (frame % 20 == 0) hashes.push_back(level.app.hash());
    }
    EXPECT_GT(level.ended.size(), 1000U);
    for (const BodyContactBegan& event : level.began)
        hashes.insert(hashes.end(), {event.a.bits(), event.b.bits(), std::bit_cast<std::uint32_t>(event.speed)});
    for (const BodyContactEnded& event : level.ended) hashes.insert(hashes.end(), {event.a.bits(), event.b.bits()});
    return hashes;
}

TEST(PhysicsThreads, A2DLevelHasOneHistoryOnAnyNumber) {
    const std::vector<std::uint64_t> alone = history(1);
    EXPECT_TRUE(history(2) == alone);
    EXPECT_TRUE(history(8) == alone);
}

} // namespace
} // namespace test
