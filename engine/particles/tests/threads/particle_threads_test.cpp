#include "emitting.hpp"

using namespace orrery;

TEST(Particles, AreTheSameOnAnyNumberOfThreads) {
    const auto hash_on = [](unsigned threads) {
        Emitting game(R"("burst_count": 140000, "max_particles": 140000, "lifetime": [0, 0.2], "drag": 1)",
                      R"("transform": {"position": [9000, 0]},)");
        game.world.set_threads(threads);
        game.world.set_grain(0);
        for (int i = 0; i < 50; ++i) game.world.spawn(ParticleEmitter{.emission_rate = 600});
        game.run(8);
        EXPECT_GT(game.emitter().alive, 0);
        return game.app.hash();
    };
    const std::uint64_t serial = hash_on(1);
    EXPECT_EQ(hash_on(2), serial);
    EXPECT_EQ(hash_on(8), serial);
}
