#include "stage.hpp"

using namespace orrery;

TEST(Behaviours, AreTheSameOnAnyNumberOfThreads) {
    const auto hash_on = [](unsigned threads) {
        Stage game;
        World& world = game.world;
        world.set_threads(threads);
        world.set_grain(0);
        const Vec2 low(-50), high(50);
        for (int i = 0; i < 500; ++i) {
            const auto f = static_cast<float>(i);
            const Velocity velocity{f, 250 - f, 0, 30};
            const Entity ball =
                world.spawn(Transform{}, velocity, Acceleration{9}, MaxSpeed{200}, BounceArea{-50, -50, 50, 50, 0.9F});
            world.spawn(Transform{}, velocity, AngularVelocity{f}, CollisionShape{}, WrapBounds{low, high});
            world.spawn(Transform{}, velocity, Oscillator{{f, 3}}, ClampBounds{low, high, true});
            world.spawn(Transform{}, velocity, DespawnOutOfBounds{low, high, f});
            world.spawn(Transform{}, FollowTarget{ball},
                        Tween{.target = "Scale", .duration = f / 300, .on_complete = static_cast<OnComplete>(i % 4)});
        }
        game.run(20, 0.05);
        EXPECT_LT(world.size(), 2500U);
        return game.app.hash();
    };
    const std::uint64_t serial = hash_on(1);
    EXPECT_EQ(hash_on(2), serial);
    EXPECT_EQ(hash_on(8), serial);
}
