#include <orrery/app.hpp>
#include <orrery/app/run_control.hpp>

#include <gtest/gtest.h>

using namespace orrery;

namespace {

void quit_every_third_frame(Res<const Time> time, Res<RunControl> control) {
    if (time->frame % 3 == 0) control->quit = true;
}

TEST(Quit, EndsEitherLoopAfterTheWholeFrameAndTheAppCanRunAgain) {
    App app;
    int finished = 0;
    app.system<quit_every_third_frame>("Quit");
    app.system("Last", [&] { ++finished; }).phase(OnRender);
    EXPECT_EQ(run_headless(app, {.frames = 100}), 3U);
    EXPECT_EQ(run_headless(app, {.frames = 3}), 3U);
    EXPECT_EQ(run_realtime(app, {.rate = max_tick_rate, .frames = 100, .stop_on_signal = false}).ticks, 3U);
    EXPECT_EQ(finished, 9);
}

} // namespace
