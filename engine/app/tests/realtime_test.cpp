#include "log_lines.hpp"

#include <orrery/app.hpp>
#include <orrery/app/stop_signals.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <random>

using namespace orrery;
using testing::ElementsAre;

namespace {

constexpr std::int64_t ms = 1'000'000;

struct FakeClock : TickClock {
    std::int64_t now() override { return time; }
    void sleep_until(std::int64_t until) override {
        time = until + oversleep;
        if (on_sleep) on_sleep();
    }

    std::int64_t time = 0;
    std::int64_t oversleep = 0;
    std::function<void()> on_sleep;
};

class Realtime : public testing::Test {
protected:
    Realtime() {
        app.system("Work", [this](World& world) {
            begins.push_back(clock.time);
            const auto special = cost_of_frame.find(world.time().frame);
            clock.time += special == cost_of_frame.end() ? cost : special->second;
        });
    }
    TickReport run(RealtimeOptions options) {
        options.clock = &clock;
        return run_realtime(app, options);
    }

    LogLines logged;
    FakeClock clock;
    std::int64_t cost = 1 * ms;
    std::map<std::uint64_t, std::int64_t> cost_of_frame;
    std::vector<std::int64_t> begins;
    App app;
};

} // namespace

TEST_F(Realtime, NeitherLateWakingNorRoundingAddsUpToDrift) {
    clock.oversleep = 3 * ms;
    const TickReport report = run({.rate = 60, .frames = 216'001});
    EXPECT_EQ(begins.back(), 3'600'000 * ms + 3 * ms);
    EXPECT_EQ(report.ticks, 216'001U);
    EXPECT_EQ(report.overruns + report.skipped, 0U);
    EXPECT_EQ(app.world().time().fixed_steps, 216'001U);
}

TEST_F(Realtime, ASleepThatEndsEarlyDoesNotStartATickEarly) {
    clock.on_sleep = [&] { clock.time -= std::exchange(clock.oversleep, 0) != 0 ? 5 * ms : 0; };
    clock.oversleep = 1;
    run({.rate = 100, .frames = 3});
    EXPECT_THAT(begins, ElementsAre(0, 10 * ms, 20 * ms));
}

TEST_F(Realtime, AnOverrunIsCountedAndTheBeatGoesOn) {
    cost_of_frame = {{2, 13 * ms}, {4, 35 * ms}};
    const TickReport report = run({.rate = 100, .frames = 6});
    EXPECT_THAT(begins, ElementsAre(0, 10 * ms, 23 * ms, 30 * ms, 65 * ms, 70 * ms));
    EXPECT_EQ(report.overruns, 2U);
    EXPECT_EQ(report.skipped, 2U);
    EXPECT_DOUBLE_EQ(report.worst, 0.035);
    EXPECT_DOUBLE_EQ(app.world().time().elapsed, 0.06);
}

TEST_F(Realtime, AnHourAsleepIsNotMadeUpFor) {
    clock.oversleep = 3'600'000 * ms;
    clock.on_sleep = [&] { clock.oversleep = 0; };
    const TickReport report = run({.rate = 100, .frames = 4});
    EXPECT_THAT(begins, ElementsAre(0, 3'600'010 * ms, 3'600'020 * ms, 3'600'030 * ms));
    EXPECT_EQ(report.overruns, 0U);
    EXPECT_EQ(report.skipped, 360'000U);
    EXPECT_EQ(logged.lines.size(), 1U);
}

TEST_F(Realtime, EachStatusLineCoversTheTicksSinceTheLast) {
    app.world().spawn();
    app.world().spawn();
    cost_of_frame = {{3, 150 * ms}};
    const TickReport whole = run({.rate = 10, .frames = 25, .status_interval = 1});
    EXPECT_THAT(logged.lines,
                ElementsAre("frame 10: 10 ticks, median 1.008 ms, worst 150.000 ms, 1 overrun, 0 skipped, 2 entities",
                            "frame 20: 10 ticks, median 1.000 ms, worst 1.000 ms, 0 overruns, 0 skipped, 2 entities"));
    EXPECT_EQ(whole.ticks, 25U);
    EXPECT_EQ(whole.overruns, 1U);
}

TEST_F(Realtime, StatusCanBeTakenOverOrSwitchedOff) {
    std::vector<std::uint64_t> frames;
    run({.rate = 1, .frames = 11, .on_status = [&](const TickReport& report) { frames.push_back(report.frame); }});
    run({.rate = 1, .frames = 11, .status_interval = 0});
    EXPECT_THAT(frames, ElementsAre(5, 10));
    EXPECT_THAT(logged.lines, ElementsAre());
}

TEST_F(Realtime, TheMedianIsWithinTwoPercentAtAnyScale) {
    for (int bits = 1; bits < 40; ++bits) {
        std::mt19937_64 random(bits);
        std::vector<std::int64_t> costs(101);
        std::uint64_t frame = app.world().time().frame;
        for (std::int64_t& each : costs)
            cost_of_frame[++frame] = each = static_cast<std::int64_t>(random() >> (64 - bits));
        const TickReport report = run({.frames = costs.size()});
        std::ranges::sort(costs);
        const double median = static_cast<double>(costs[50]) / 1e9;
        EXPECT_NEAR(report.median, median, median / 50);
        EXPECT_DOUBLE_EQ(report.worst, static_cast<double>(costs.back()) / 1e9);
    }
}

TEST_F(Realtime, ASignalEndsALongSleepAndStopsTheServices) {
    for (const int number : {SIGINT, SIGTERM}) {
        const std::int64_t start = clock.time;
        clock.on_sleep = [&] {
            EXPECT_TRUE(app.services().running());
            std::raise(number);
        };
        EXPECT_EQ(run({.rate = min_tick_rate}).ticks, 1U);
        EXPECT_EQ(clock.time - start, 51 * ms);
        EXPECT_FALSE(app.services().running());
    }
}

TEST_F(Realtime, KeepGoingIsAskedDuringALongSleep) {
    EXPECT_EQ(run({.rate = 0.01, .keep_going = [&](std::uint64_t) { return clock.time < 1000 * ms; }}).ticks, 1U);
    EXPECT_EQ(clock.time, 1001 * ms);
}

TEST_F(Realtime, NoFixedStepIsDroppedAtALowRate) {
    const TimeSettings& settings = app.world().resource<TimeSettings>();
    run({.rate = 240, .frames = 240});
    EXPECT_EQ(settings.max_fixed_steps, 4U);
    run({.rate = 10, .frames = 10});
    EXPECT_EQ(settings.max_fixed_steps, 6U);
    run({.rate = 7, .frames = 7});
    EXPECT_EQ(app.world().time().fixed_steps, 180U);
    app.world().resource<TimeSettings>().scale = 3;
    run({.rate = 0.5, .frames = 1});
    EXPECT_EQ(app.world().time().fixed_steps, 540U);
}

TEST_F(Realtime, AnOptionOutOfRangeIsRefused) {
    for (const double rate : {0.0, -1.0, 1e9, std::numeric_limits<double>::quiet_NaN()})
        EXPECT_THROW(run({.rate = rate, .frames = 1}), Error);
    EXPECT_THROW(run({.frames = 1, .status_interval = -1}), Error);
    EXPECT_THROW(run({.frames = 1, .dt = -1}), Error);
    EXPECT_THAT(begins, ElementsAre());
}

TEST(StopSignals, NestAndPutTheFormerHandlerBack) {
    const auto before = std::signal(SIGTERM, SIG_IGN);
    {
        const StopSignals outer;
        std::raise(SIGTERM);
        EXPECT_TRUE(StopSignals().requested());
        EXPECT_TRUE(outer.requested());
    }
    EXPECT_FALSE(StopSignals().requested());
    EXPECT_EQ(std::signal(SIGTERM, before), SIG_IGN);
}
