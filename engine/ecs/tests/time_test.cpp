#include "fixtures.hpp"

#include <limits>

namespace orrery::test {
namespace {

class FixedSteps : public ::testing::Test {
protected:
    FixedSteps() {
        world.system("Step", [this] { ++steps_; }).phase(FixedUpdate);
    }
    int steps_in(double dt) {
        steps_ = 0;
        world.progress(dt);
        return steps_;
    }

    World world;

private:
    int steps_ = 0;
};

TEST_F(FixedSteps, AreOneAFrameAtSixtyFramesASecond) {
    for (const double dt : {1.0 / 60, double{1.0F / 60}, 0.016666, 0.016667})
        for (int frame = 0; frame < 60'000; ++frame) ASSERT_EQ(steps_in(dt), 1) << dt << " in frame " << frame;
}

TEST_F(FixedSteps, AddUpOverFramesOfAnyLength) {
    for (const int rate : {17, 50, 144, 240, 10'000}) {
        int steps = 0;
        for (int frame = 0; frame < 10 * rate; ++frame) steps += steps_in(1.0 / rate);
        EXPECT_EQ(steps, 600) << rate;
    }
}

TEST_F(FixedSteps, AreFourAfterAnHoursStallAndThenKeepTheirPace) {
    for (const double stall : {3600.0, 3600.01, 1e30}) {
        EXPECT_EQ(steps_in(stall), 4);
        for (int frame = 0; frame < 10; ++frame) EXPECT_EQ(steps_in(1.0 / 60), 1) << stall;
    }
}

TEST_F(FixedSteps, FollowTheSettings) {
    world.set_resource(TimeSettings{.scale = 2, .fixed_step = 0.1, .max_fixed_steps = 7});
    EXPECT_EQ(steps_in(0.15), 3);
    EXPECT_EQ(steps_in(1), 7);
    world.resource<TimeSettings>().paused = true;
    EXPECT_EQ(steps_in(1), 0);
    EXPECT_DOUBLE_EQ(world.time().elapsed, 2.3);
    EXPECT_EQ(world.time().frame, 3U);
    EXPECT_EQ(world.time().unscaled_dt, 1);
}

TEST(Time, TellsFixedSystemsTheStepAndOthersTheFrame) {
    World world;
    std::vector<float> seen;
    const auto note = [&](Dt dt, Res<const Time> time) { seen.insert(seen.end(), {dt, time->dt}); };
    world.system("Fixed", note).phase(FixedUpdate);
    world.system("Late", note).phase(PostUpdate);
    world.progress(0.025);
    EXPECT_THAT(seen, ElementsAre(1.0F / 60, 1.0F / 60, 0.025F, 0.025F));
}

TEST(Time, RefusesWhatIsNotALength) {
    World world;
    for (const double dt :
         {-1.0, 1e300, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()})
        EXPECT_THAT(error_of([&] { world.progress(dt); }), HasSubstr("finite"));
    world.resource<TimeSettings>().fixed_step = 0;
    EXPECT_THAT(error_of([&] { world.progress(); }), HasSubstr("fixed_step"));
    EXPECT_EQ(world.time().frame, 0U);
}

class Pacing : public ::testing::Test {
protected:
    SystemBuilder add() {
        return world.system("Paced", [this](Dt dt, Res<const Time> time) {
            frames.push_back(time->frame);
            lengths.push_back(dt.seconds);
        });
    }
    void run(int count, double dt) {
        for (int i = 0; i < count; ++i) world.progress(dt);
    }

    World world;
    std::vector<std::uint64_t> frames;
    std::vector<double> lengths;
};

TEST_F(Pacing, AnIntervalDoesNotDrift) {
    add().interval(1);
    run(8, 0.375);
    EXPECT_THAT(frames, ElementsAre(3, 6, 8));
    EXPECT_THAT(lengths, ElementsAre(1.125, 1.125, 0.75));
}

TEST_F(Pacing, AnIntervalOfWholeFramesIsExact) {
    add().interval(0.5);
    run(30'000, 1.0 / 60);
    ASSERT_EQ(frames.size(), 1000U);
    for (std::size_t i = 0; i < frames.size(); ++i) ASSERT_EQ(frames[i], 30 * (i + 1));
}

TEST_F(Pacing, AnIntervalDoesNotCatchUpAfterAStall) {
    add().interval(1);
    run(1, 100);
    run(3, 0.25);
    EXPECT_THAT(lengths, ElementsAre(100));
}

TEST_F(Pacing, EveryNthFrameIsToldTheTimeSinceItLastRan) {
    add().every(3);
    run(7, 0.5);
    EXPECT_THAT(frames, ElementsAre(3, 6));
    EXPECT_THAT(lengths, ElementsAre(1.5, 1.5));
}

TEST_F(Pacing, AConditionSeesWhatEarlierSystemsWrote) {
    world.set_resource(A{});
    world.system("Count", [](Res<A> count) { ++count->value; });
    add().run_if([](Res<const A> count) { return count->value % 2 == 0; }).run_if([](Query<With<B>> q) {
        return q.empty();
    });
    run(4, 1);
    world.spawn(B{});
    run(4, 1);
    EXPECT_THAT(frames, ElementsAre(2, 4));
    EXPECT_THAT(lengths, ElementsAre(2, 2));
}

TEST_F(Pacing, TimeWhileDisabledDoesNotCount) {
    const Entity system = add().every(2);
    world.disable(system);
    run(5, 1);
    world.enable(system);
    run(2, 1);
    EXPECT_THAT(lengths, ElementsAre(2));
}

TEST_F(Pacing, RefusesWhatMakesNoSense) {
    SystemBuilder system = add();
    EXPECT_THAT(error_of([&] { system.every(0); }), HasSubstr("Paced"));
    EXPECT_THAT(error_of([&] { system.interval(-1); }), HasSubstr("Paced"));
    EXPECT_THAT(error_of([&] { system.run_if([](Res<A>) { return true; }); }), HasSubstr("may only read"));
    run(1, 1);
    EXPECT_THAT(frames, ElementsAre(1));
}

TEST(Clock, KnowsOfFixedStepsUntilTheyEndOrThrow) {
    World world;
    std::string seen;
    for (const Phase phase : {OnUpdate, FixedUpdate, world.phase("AfterStep", FixedUpdate), OnValidate})
        world.system(world.name(phase), [&](Res<const Time> time) { seen += time->in_fixed_step ? 'y' : 'n'; })
            .phase(phase);
    world.progress(2.0 / 60);
    EXPECT_EQ(seen, "nyyyyn");

    world.system("Throw", [] { throw Error("no"); }).phase(FixedUpdate);
    EXPECT_THAT(error_of([&] { world.progress(); }), HasSubstr("no"));
    EXPECT_FALSE(world.time().in_fixed_step);
}

} // namespace
} // namespace orrery::test
