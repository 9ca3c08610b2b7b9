#include <orrery/ecs/deferral.hpp>

#include <gtest/gtest.h>

namespace orrery {
namespace {

struct Charge {
    int power = 0;
};

TEST(Deferral, KeepsChangesUntilItIsApplied) {
    World world;
    Deferral later(world);
    Entity made;
    {
        const Deferral::Hold held(later);
        made = world.spawn(Charge{1});
        later.apply();
    }
    EXPECT_FALSE(world.alive(made));
    later.apply();
    EXPECT_EQ(world.get<Charge>(made).power, 1);
}

TEST(Deferral, LetsADespawnThatALoopQueuedQueueMore) {
    World world;
    Deferral later(world);
    before_despawn(world, world.component<Charge>(), [&](Entity entity) {
        const Deferral::Hold held(later);
        world.spawn(Name{std::to_string(world.get<Charge>(entity).power)});
    });
    world.spawn(Charge{1});
    world.spawn(Charge{2});
    world.query<Entity, const Charge>().each([&](Entity entity, const Charge&) { world.despawn(entity); });
    EXPECT_EQ(world.size(), 0);
    later.apply();
    EXPECT_TRUE(world.find("1") && world.find("2"));
}

} // namespace
} // namespace orrery
