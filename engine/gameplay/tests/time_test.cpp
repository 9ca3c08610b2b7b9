#include <orrery/gameplay.hpp>

#include <gtest/gtest.h>

#include <cmath>

using namespace orrery;

namespace {

class Gameplay : public testing::Test {
protected:
    Gameplay() { app.import(gameplay); }

    App app;
    World& world = app.world();
};

} // namespace

TEST_F(Gameplay, GravityChangesTheVelocityBeforeThePosition) {
    const Entity shot = world.spawn(Transform{}, Velocity{.x = 8, .z = 1, .gravity = 16});
    run_headless(app, {.frames = 4, .dt = 0.25});
    EXPECT_EQ(world.get<Transform>(shot).position, Vec3(8, -10, 1));
}

TEST_F(Gameplay, LifetimesAndTimersEndInTheFrameThatReachesThem) {
    for (const int frames : {1, 6, 18, 42, 60, 66, 599, 216'000}) {
        const auto seconds = static_cast<float>(frames / 60.0);
        const Entity mortal = world.spawn(Lifetime{seconds});
        const Entity fuse = world.spawn(Timer{seconds});
        run_headless(app, {.frames = frames - 1});
        EXPECT_TRUE(world.alive(mortal)) << frames;
        EXPECT_FALSE(world.get<Timer>(fuse).finished) << frames;
        world.progress();
        EXPECT_FALSE(world.alive(mortal)) << frames;
        EXPECT_EQ(world.get<Timer>(fuse).times_finished, 1U) << frames;
        world.despawn(fuse);
    }
}

TEST_F(Gameplay, ALifetimeKnowsItsShareAndTakesDescendantsWithIt) {
    const Entity raft = world.spawn(Lifetime{2});
    const Entity flag = world.spawn(Parent{world.spawn(Parent{raft})}, Lifetime{1});
    EXPECT_EQ(world.get<Lifetime>(raft).share_passed(), 0);
    world.progress(0.5);
    EXPECT_EQ(world.get<Lifetime>(raft).share_passed(), 0.25);
    EXPECT_EQ(world.get<Lifetime>(flag).share_passed(), 0.5);
    world.progress(1e9);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Gameplay, AOneShotTimerStaysFinishedUntilItIsRewound) {
    const Entity fuse = world.spawn(Timer{1});
    run_headless(app, {.frames = 9, .dt = 0.3});
    Timer& timer = world.get<Timer>(fuse);
    EXPECT_TRUE(timer.finished);
    EXPECT_EQ(timer.elapsed, 1);
    EXPECT_EQ(timer.times_finished, 0U);
    timer.elapsed = 0;
    world.progress(0.5);
    EXPECT_FALSE(timer.finished);
    world.progress(0.5);
    EXPECT_EQ(timer.times_finished, 1U);
    timer.elapsed = 0;
    world.progress(2);
    EXPECT_EQ(timer.times_finished, 1U);
}

TEST_F(Gameplay, ARepeatingTimerKeepsItsRemainderAndItsBeat) {
    const Entity bell = world.spawn(Timer{.duration = 1, .repeat = true});
    run_headless(app, {.frames = 3, .dt = 0.375});
    EXPECT_TRUE(world.get<Timer>(bell).finished);
    EXPECT_EQ(world.get<Timer>(bell).elapsed, 0.125);

    for (const int period : {1, 6, 42}) {
        world.set(bell, Timer{.duration = static_cast<float>(period / 60.0), .repeat = true});
        for (int frame = 1; frame <= 20'000; ++frame) {
            world.progress();
            ASSERT_EQ(world.get<Timer>(bell).times_finished, frame % period == 0 ? 1U : 0U) << period << " " << frame;
        }
    }
}

TEST_F(Gameplay, ARepeatingTimerOfZeroLengthFiresOnceAFrame) {
    const Entity bell = world.spawn(Timer{.duration = 0, .repeat = true});
    for (const double dt : {1e-9, 1.0 / 60, 3600.0}) {
        world.progress(dt);
        EXPECT_EQ(world.get<Timer>(bell).times_finished, 1U);
        EXPECT_EQ(world.get<Timer>(bell).elapsed, 0);
    }
    world.resource<TimeSettings>().paused = true;
    world.progress();
    EXPECT_FALSE(world.get<Timer>(bell).finished);
}

TEST_F(Gameplay, ALongFrameFiresARepeatingTimerManyTimes) {
    const Entity bell = world.spawn(Timer{.duration = 0.01F, .repeat = true});
    const Entity buzz = world.spawn(Timer{.duration = 1e-30F, .repeat = true});
    world.progress(1.005);
    EXPECT_EQ(world.get<Timer>(bell).times_finished, 100U);
    EXPECT_NEAR(world.get<Timer>(bell).elapsed, 0.005, 1e-6);
    EXPECT_EQ(world.get<Timer>(buzz).times_finished, UINT32_MAX);
    EXPECT_LE(world.get<Timer>(buzz).elapsed, 1e-30F);

    world.set(bell, Timer{.duration = 0.1F, .repeat = true});
    world.progress(3600);
    EXPECT_EQ(world.get<Timer>(bell).times_finished, 36'000U);
}

TEST_F(Gameplay, AGamesOwnSystemSeesTheTimerOfTheSameFrame) {
    std::uint64_t rang = 0;
    app.system("Listen", [&](const Timer& timer, Res<const Time> time) { rang += timer.times_finished * time->frame; });
    world.spawn(Timer{0.5});
    run_headless(app, {.frames = 60});
    EXPECT_EQ(rang, 30U);
}
