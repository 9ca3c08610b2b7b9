// What playing, stepping and rewinding cost. Each game has one thread, so that the processor's time is that of the wall
// on an idle machine, and a busy one gives much the same figures.
#include "play/play_session.hpp"
#include "play/playthrough.hpp"

#include <orrery/builtins.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/scene/project.hpp>

#include <gtest/gtest.h>

#include <ctime>
#include <print>

namespace orrery::editor {
namespace {

constexpr double frame_length = 1.0 / 60;

/// Prints the mean time of `action`, which is repeated until it gives false.
void time_while(const char* name, const std::function<bool(int done)>& action) {
    const std::clock_t start = std::clock();
    int done = 1;
    while (action(done)) ++done;
    std::println("{:<18}{:9.2f} ms", name, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / done);
}

void time_playing(const std::function<void(App&)>& load, int frames, std::string_view watched) {
    const auto loaded = [&] {
        auto app = std::make_unique<App>();
        app->import(builtins).world().set_threads(1);
        load(*app);
        return app;
    };
    const std::unique_ptr<App> alone = loaded();
    time_while("plain frame", [&](int done) {
        alone->world().progress(frame_length);
        return done < frames;
    });

    PlaySession play(std::chrono::hours(1));
    const auto settle = [&] {
        while (play.has_work()) play.update(0);
        return play.playthrough()->at();
    };
    play.start(loaded(), true);
    settle();
    play.resume();
    time_while("played frame", [&](int done) {
        play.update(frame_length);
        return done < frames;
    });
    time_while("step of a system", [&](int) {
        play.step(Stride::System);
        return settle().turn.has_value();
    });
    time_while("step of a frame", [&](int done) {
        play.step(Stride::Frame);
        settle();
        return done < 10;
    });
    time_while("back a frame", [&](int done) {
        play.go_to({play.playthrough()->at().frame - 1});
        settle();
        return done < 3;
    });
    const Entity entity = play.app()->world().find(watched);
    time_while("last writer", [&](int) {
        play.trace(entity, 300);
        settle();
        return false;
    });
    EXPECT_TRUE(play.playthrough()->history_of(entity));
    EXPECT_EQ(play.playthrough()->trouble(), "");
}

TEST(Playing, With100000MovingEntities) {
    const auto load = [](App& app) {
        app.world().spawn(Name{"First"}, Transform{}, Velocity{1, 2});
        for (int i = 1; i < 100'000; ++i) app.world().spawn(Transform{}, Velocity{1, 2});
    };
    time_playing(load, 600, "First");
}

TEST(Playing, ThePlatformer) {
    const auto load = [](App& app) { EXPECT_TRUE(load_game(app, ORRERY_SOURCE "/samples/platformer/hill.scene")); };
    time_playing(load, 3600, "Hero");
}

} // namespace
} // namespace orrery::editor
