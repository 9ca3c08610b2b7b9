#include <orrery/gameplay.hpp>

#include <gtest/gtest.h>

using namespace orrery;

TEST(GameplayThreads, TheHashIsTheSameOnAnyNumberOfThreads) {
    const auto play = [](unsigned threads) {
        App app;
        World& world = app.import(gameplay).world();
        world.set_threads(threads);
        world.set_grain(0);
        Entity previous;
        for (int i = 0; i < 6000; ++i) {
            const auto n = static_cast<float>(i % 90);
            const Entity entity = world.spawn(Transform{.position = {n, 0, 0}}, Velocity{n, 0, 0, 9.8F});
            if (i % 3 == 0) world.add(entity, Timer{.duration = n / 100, .repeat = i % 2 == 0});
            if (i % 4 == 0) world.add(entity, Lifetime{n / 60});
            if (i % 5 == 1) world.set_parent(entity, previous);
            previous = entity;
        }
        run_headless(app, {.frames = 30});
        EXPECT_LT(world.size(), 5600U);
        return app.hash();
    };
    const std::uint64_t serial = play(1);
    for (const unsigned threads : {2U, 3U, 8U}) EXPECT_EQ(play(threads), serial) << threads;
}
