// A frame of shots and targets, against the same with a tenth as many.
//
// The large world is ten copies of the small one, far enough apart not to meet, so each must see the same hits and the
// checksums can agree. The copies' entities are spawned in turn, so that the large world's rows are in no spatial
// order.
#include "workload.hpp"

#include <orrery/gameplay.hpp>

namespace bench {
namespace {

using namespace orrery;

constexpr int pairs = 5'000, frames = 8;
constexpr float side = 2048, spacing = 4096;
// With whole speeds and this length, every copy's positions are exact.
constexpr double dt = 1.0 / 64;

float whole(Random& random, int low, int high) {
    return static_cast<float>(low + static_cast<int>(random.below(high - low)));
}

void populate(World& world, int copies) {
    Random random(1);
    for (int i = 0; i < 2 * pairs; ++i) {
        const bool shot = i % 2 == 0;
        const int speed = shot ? 600 : 60;
        const Vec3 place{whole(random, 0, static_cast<int>(side)), whole(random, 0, static_cast<int>(side)), 0};
        const Velocity velocity{whole(random, -speed, speed), whole(random, -speed, speed)};
        const Team team{static_cast<std::int32_t>(random.below(2))};
        for (int copy = 0; copy < copies; ++copy) {
            const int column = copy % 4, row = copy / 4;
            const Transform transform{.position = place + Vec3(column, row, 0) * spacing};
            if (shot)
                world.spawn(transform, velocity, team, CollisionShape{0.5F}, Attack{1});
            else
                world.spawn(transform, velocity, team, CollisionShape{2}, Defense{}, Health{});
        }
    }
}

Sample battle(int copies) {
    App app;
    World& world = app.import(gameplay).world();
    world.set_threads(1);
    populate(world, copies);
    world.progress(dt);

    std::size_t entities = 0;
    const double time = time_each(1, [&] {
        for (int frame = 0; frame < frames; ++frame) {
            entities += world.size();
            world.progress(dt);
        }
    });

    // Rows keep the order of spawning, as no target dies: so this covers which target took how many hits.
    std::uint64_t sum = 0, row = 0;
    for (const Health& health : world.query<const Health>())
        sum += (row++ / copies + 1) * static_cast<std::uint64_t>(health.max - health.current);
    return {time / static_cast<double>(entities), sum * (10 / copies)};
}

} // namespace

void add_hits(Workloads& all) {
    all.push_back({"hits", "ns an entity", "a tenth as many, as dense", 0.6,
                   [] { return Sides{[] { return battle(10); }, [] { return battle(1); }}; }});
}

} // namespace bench
