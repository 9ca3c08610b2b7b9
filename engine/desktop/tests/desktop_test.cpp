#include "test_display.hpp"

#include <orrery/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/scoped_sink.hpp>
#include <orrery/desktop.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view/frame_packet.hpp>

#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Diary : Service {
    void start() override { lines.emplace_back("start"); }
    void update(Dt dt) override { lengths.push_back(dt.seconds); }
    void stop() override { lines.emplace_back("stop"); }

    std::vector<std::string> lines;
    std::vector<double> lengths;
};

class Game : public testing::Test {
protected:
    Game() {
        setenv("ORRERY_SOFTWARE", "1", 1);
        setenv("ORRERY_VALIDATE", "1", 1);
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
        world.emplace_resource<FramePacket>().background = {1, 0, 0, 1};
        Project& project = world.emplace_resource<Project>();
        project.name = "Harbour";
        project.settings.width = 64;
        project.settings.height = 48;
    }

    log::ScopedSink sink{[](log::Level, std::string_view line) { ADD_FAILURE() << line; }};
    App app;
    World& world = app.import(input).world();
    Diary& diary = app.service<Diary>("Diary");
};

TEST_F(Game, AScreenshotNeedsNoDisplayAndHasTheProjectsSizeUnlessGivenOne) {
    const Image image = screenshot(app);
    EXPECT_EQ((ScreenSize{image.width, image.height}), (ScreenSize{64, 48}));
    EXPECT_THAT(screenshot(app, ScreenSize{1, 1}).pixels, ElementsAre(255, 0, 0, 255));
    EXPECT_THAT([] { screenshot(App()); }, ThrowsMessage<Error>(HasSubstr("orrery::builtins")));
}

TEST_F(Game, WithNoDisplayNoServiceStarts) {
    EXPECT_THAT([&] { run_windowed(app); }, ThrowsMessage<NoWindow>(HasSubstr("there is no display")));
    EXPECT_THAT(diary.lines, ElementsAre());
}

class InAWindow : public Game {
protected:
    void SetUp() override {
        if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
        display.emplace();
    }
    TestDisplay::Id window() const { return display->find("Harbour"); }

    std::optional<TestDisplay> display;
};

TEST_F(InAWindow, ASystemFillsTheScreenGoesBackAndQuits) {
    std::vector<std::uint32_t> widths;
    app.system("Steer", [&](Res<const Input> input, Res<RunControl> control) {
        const std::uint32_t width = input->screen_size().value_or(ScreenSize{64, 48}).width;
        if (widths.empty() || widths.back() != width) widths.push_back(width);
        control->fullscreen = widths.size() == 1;
        control->quit = widths.size() == 3;
    });
    EXPECT_LT(run_windowed(app, {.frames = 2000}), 2000U);
    EXPECT_THAT(widths, ElementsAre(64U, testing::Gt(64U), 64U));
}

TEST_F(InAWindow, ItShowsTheFrameAtTheProjectsSizeUntilItIsClosed) {
    const auto close_once_red = [&](std::uint64_t done) {
        if (display->look_at(window()).count([](Shown::Pixel p) { return p.red == 255 && p.blue == 0; }) == 64 * 48)
            display->ask_to_close(window());
        return done < 10'000;
    };
    const std::uint64_t frames = run_windowed(app, {.keep_going = close_once_red});
    EXPECT_LT(frames, 10'000);
    EXPECT_EQ(world.time().frame, frames);
    EXPECT_THAT(diary.lines, ElementsAre("start", "stop"));
    EXPECT_EQ(window(), 0);
}

TEST_F(InAWindow, FramesLastAsLongAsTheyTookUpToALimit) {
    const auto stall = [](std::uint64_t done) {
        std::this_thread::sleep_for(std::chrono::milliseconds(done == 1 ? 30 : done == 2 ? 110 : 0));
        return true;
    };
    EXPECT_EQ(run_windowed(app, {.frames = 3, .longest_frame = 0.1, .keep_going = stall}), 3);
    EXPECT_THAT(diary.lengths, ElementsAre(1.0 / 60, testing::Ge(0.03), 0.1));
    diary.lengths.clear();
    run_windowed(app, {.frames = 2, .dt = 7});
    EXPECT_THAT(diary.lengths, ElementsAre(7, 7));
}

TEST_F(InAWindow, WhileMinimisedItSleepsAndThatTimeDoesNotCount) {
    using Clock = std::chrono::steady_clock;
    TestDisplay::Id id = 0;
    std::uint64_t last = 0, idle_turns = 0;
    Clock::time_point idle_since;
    const auto direct = [&](std::uint64_t done) {
        if (done == 0) return true;
        if (id == 0) display->minimise(id = window(), true);
        if (std::exchange(last, done) != done) return idle_turns == 0 && done < 10'000;
        if (++idle_turns == 1) idle_since = Clock::now();
        if (idle_turns == 20) {
            // Some turns are cut short by events. A loop that did not sleep would take microseconds.
            EXPECT_GT(Clock::now() - idle_since, std::chrono::milliseconds(200));
            display->minimise(id, false);
        }
        return true;
    };
    run_windowed(app, {.longest_frame = 1000, .keep_going = direct});
    EXPECT_GE(idle_turns, 20);
    EXPECT_EQ(diary.lengths.back(), 1.0 / 60);
}

TEST_F(InAWindow, ASignalOrAnExceptionStopsTheServices) {
    app.system("Trouble", [](World& now) {
        if (now.time().frame == 2) std::raise(SIGTERM);
        if (now.time().frame == 3) throw Error("no fuel");
    });
    EXPECT_EQ(run_windowed(app, {.frames = 9}), 2);
    EXPECT_THROW(run_windowed(app, {.frames = 9}), SystemError);
    EXPECT_THAT(diary.lines, ElementsAre("start", "stop", "start", "stop"));
}

} // namespace
} // namespace orrery
