#include "orchard.hpp"
#include "play/last_writer.hpp"
#include "scratch.hpp"

#include <orrery/app/run_control.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/script/limits.hpp>

#include <future>
#include <latch>

namespace orchard {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Session : public Played {
protected:
    /// One entity, Ship, with that script.
    std::unique_ptr<App> scripted(std::string_view source) {
        folder.write("ship.lua", source);
        auto app = std::make_unique<App>();
        app->import(builtins).world().resource<ScriptLimits>().instructions = 100'000;
        EXPECT_TRUE(load_game(*app, folder.write("main.scene", R"({"version": 2, "entities": [{"name": "Ship",
            "components": {"transform": {}, "script": {"source_path": "ship.lua"}}}]})")));
        return app;
    }
    void set_size(const char* name, int size) {
        play.edit([=](App& app) { app.world().get<Fruit>(app.world().find(name)).size = size; });
        settle();
    }
    LastWriter writer_of(std::string_view name, std::string_view component, std::string_view field,
                         std::uint64_t frames = 100) {
        const Entity entity = world().find(name);
        play.trace(entity, frames);
        settle();
        return find_last_writer(game().history_of(entity).value(), component, field);
    }

    Scratch folder;
};

/// A resource that tells when its world is dropped.
struct Farewell {
    std::promise<void> gone;
    ~Farewell() { gone.set_value(); }
};

constexpr std::string_view counting_script = R"(
local steps = 0
function update(self, dt)
  steps = steps + 1
  Entity.set(self, "transform", "position.x", Entity.get(self, "transform", "position.x") + steps)
end)";

TEST_F(Session, PlaysPausesAndStops) {
    play.start(planted());
    EXPECT_FALSE(play.active());
    for (int i = 0; i < 4; ++i) play.update(0.01);
    EXPECT_TRUE(play.running());
    EXPECT_EQ(fruit("A").size, 6);
    EXPECT_FALSE(is_probed(world()));
    EXPECT_EQ(game().times().last_frame().number, 3U);
    EXPECT_NE(game().times().average("Grow"), nullptr);

    play.pause();
    EXPECT_FALSE(play.has_work());
    play.update(0.01);
    EXPECT_EQ(fruit("A").size, 6);
    play.stop();
    settle();
    EXPECT_FALSE(play.active());
    EXPECT_EQ(play.app(), nullptr);
}

TEST_F(Session, StoppingInTheMiddleOfAFrameDropsTheApp) {
    std::unique_ptr<App> app = planted();
    const std::weak_ptr<int> held = app->world().set_resource(std::make_shared<int>());
    start(std::move(app));
    step(Stride::Call);
    play.stop();
    settle();
    EXPECT_TRUE(held.expired());
}

TEST_F(Session, RewindsAndPlayingOnForgetsTheLaterFrames) {
    start();
    run(70);
    go_to({41});
    EXPECT_EQ(fruit("A").size, 82);
    go_to({1000});
    EXPECT_EQ(game().at(), Moment{70});
    go_to({5});
    run(1);
    EXPECT_EQ(game().last(), 6U);
}

TEST_F(Session, KeysThatWereDownInThePastAreLetGoOnPlayingOn) {
    start();
    play.resume();
    play.send_input(InputEvent::key_down(Key::W));
    run(5);
    play.send_input(InputEvent::key_down(Key::G));
    go_to({3});
    EXPECT_TRUE(world().resource<Input>().down(Key::W));
    run(1);
    EXPECT_FALSE(world().resource<Input>().down(Key::W));
    EXPECT_EQ(fruit("A").kind, "apple") << "a key that was pressed while paused";
}

TEST_F(Session, AnEditIsPartOfThePastAndVoidsTheFuture) {
    start();
    run(50);
    go_to({30});
    set_size("C", 3);
    play.edit([](App& app) { app.world().spawn(Name{"Seed"}); });
    settle();
    EXPECT_EQ(game().last(), 30U);
    run(5);
    const std::uint64_t hash = play.app()->hash();
    for (const std::uint64_t frame : {29, 30, 30, 33, 0, 30, 35}) {
        go_to({frame});
        EXPECT_EQ(fruit("C").size, frame < 30 ? 0 : 3) << frame;
        EXPECT_EQ(game().trouble(), "");
    }
    EXPECT_EQ(play.app()->hash(), hash);
}

TEST_F(Session, AnEditIsKeptAlsoWhileAScriptRuns) {
    start(scripted(counting_script));
    run(3);
    play.edit([](App& app) { app.world().get<Transform>(app.world().find("Ship")).position.y = 9; });
    run(3);
    go_to({5});
    EXPECT_EQ(game().trouble(), "");
    EXPECT_EQ(world().get<const Transform>(world().find("Ship")).position, Vec3(15, 9, 0));
}

TEST_F(Session, AnEditInTheMiddleOfAFrameWaitsForItsEnd) {
    start();
    step(Stride::Call);
    set_size("C", 3);
    EXPECT_EQ(game().waiting_edits(), 1U);
    EXPECT_EQ(fruit("C").size, 0);
    step(Stride::Frame);
    EXPECT_EQ(fruit("C").size, 3);
}

TEST_F(Session, AnEditThatThrowsIsLoggedAndTheGameGoesOn) {
    start();
    play.edit([](App&) { throw Error("no room"); });
    run(2);
    EXPECT_THAT(log.lines, ElementsAre(HasSubstr("no room")));
    EXPECT_EQ(fruit("A").size, 4);
}

TEST_F(Session, ASwitchHoldsForLaterGames) {
    play.enable("Grow", false);
    start();
    run(2);
    EXPECT_EQ(fruit("A").size, 0);
    play.enable("Grow", true);
    run(2);
    go_to({3});
    EXPECT_EQ(fruit("A").size, 2);
}

TEST_F(Session, TellsWhoLastWroteAFieldAndChangesNothing) {
    start();
    run(40);
    play.resume();
    play.send_input(InputEvent::key_down(Key::G));
    run(30);
    set_size("C", 3);
    run(2);
    const std::uint64_t hash = play.app()->hash();

    const LastWriter size = writer_of("A", "fruit", "size");
    EXPECT_EQ(size.summary, "Changed in frame 72 by Grow");
    EXPECT_THAT(size.details, Contains("142 → 144"));
    EXPECT_EQ(size.system, "Grow");
    EXPECT_EQ(writer_of("A", "fruit", "kind").summary, "Changed in frame 41 by Graft");
    EXPECT_EQ(writer_of("A", "fruit", "kind", 10).summary, "Unchanged since frame 62");
    EXPECT_EQ(writer_of("A", "ripe", "").summary, "Added in frame 3 by a command of Ripen");
    EXPECT_EQ(writer_of("A", "sun", "strength").summary, "Unchanged since the game was loaded");
    EXPECT_EQ(writer_of("C", "fruit", "size").summary, "Changed after frame 70 by an edit of the running game");
    EXPECT_EQ(play.app()->hash(), hash);
}

TEST_F(Session, TellsWhoWroteInTheMiddleOfAFrameAndStaysThere) {
    start();
    run(1);
    step(Stride::Call);
    const Moment at = game().at();
    EXPECT_EQ(writer_of("A", "fruit", "size").summary, "Changed in frame 2 by Grow");
    EXPECT_EQ(game().at(), at);
    EXPECT_EQ(report().sheets.size(), 1U);
}

TEST_F(Session, NamesTheScriptThatWrote) {
    start(scripted(counting_script));
    run(4);
    EXPECT_THAT(writer_of("Ship", "transform", "position").summary, HasSubstr("in frame 4 by ship.lua of Ship"));
}

TEST_F(Session, SaysSoIfAFrameComesOutOtherwiseTheSecondTime) {
    std::unique_ptr<App> app = planted();
    app->system("Hoard", [count = 0](Sun& sun) mutable { sun.strength = ++count; });
    start(std::move(app));
    run(5);
    go_to({3});
    EXPECT_THAT(game().trouble(), HasSubstr("Frame 1 came out otherwise"));
}

TEST_F(Session, ASystemThatThrowsPausesTheGameAndCanBeSteppedInto) {
    std::unique_ptr<App> app = planted();
    app->system("Frost", [](Fruit& fruit) {
        if (fruit.size != 6) return;
        fruit.kind = "frozen";
        throw std::runtime_error("too cold");
    });
    play.start(std::move(app));
    for (int i = 0; i < 10; ++i) play.update(0.01);
    EXPECT_FALSE(play.running());
    EXPECT_EQ(game().at(), Moment{3});
    EXPECT_THAT(log.lines, ElementsAre("error: frame 3: system 'Frost': too cold"));

    go_to({2});
    EXPECT_EQ(game().trouble(), "");
    step_to("Frost");
    EXPECT_EQ(turn().summary, "threw an exception");
    EXPECT_THAT(lines_of(report().sheets.at(0)).front(), HasSubstr("apple>frozen"));
    step(Stride::Frame);
    EXPECT_THAT(game().trouble(), HasSubstr("too cold"));
}

TEST_F(Session, AServiceThatCannotStartIsReported) {
    struct Well : Service {
        void start() override { throw Error("dry"); }
    };
    std::unique_ptr<App> app = planted();
    app->service<Well>("Well");
    play.start(std::move(app));
    settle();
    EXPECT_THAT(game().trouble(), HasSubstr("dry"));
    step(Stride::Frame);
    EXPECT_EQ(game().at(), Moment{0});
}

TEST_F(Session, AGameThatQuitsIsPaused) {
    std::unique_ptr<App> app = planted();
    app->system("Leave", [](World& world) { world.resource<RunControl>().quit = world.time().frame == 2; });
    play.start(std::move(app));
    settle();
    EXPECT_EQ(game().at(), Moment{2});
    EXPECT_EQ(game().trouble(), "The game has quit.");
}

TEST_F(Session, AnEndlessScriptIsStoppedAndTheGameGoesOn) {
    start(scripted("function update() while true do end end"));
    run(3);
    EXPECT_THAT(log.lines, ElementsAre(HasSubstr("ship.lua")));
    EXPECT_EQ(game().at(), Moment{3});
}

TEST_F(Session, ASystemThatNeverReturnsCanBeLeftBehindAndAnotherGamePlayed) {

    const auto entered = std::make_shared<std::atomic<bool>>(false);
    const auto released = std::make_shared<std::latch>(1);
    std::unique_ptr<App> app = planted();
    const std::future<void> gone = app->world().emplace_resource<Farewell>().gone.get_future();
    app->system("Stuck", [entered, released](World&) {
        *entered = true;
        released->wait();
    });

    PlaySession hasty(std::chrono::milliseconds(5));
    hasty.start(std::move(app));
    while (!*entered) hasty.update(0.01);
    EXPECT_TRUE(hasty.active());
    EXPECT_EQ(hasty.app(), nullptr);
    EXPECT_GT(hasty.busy_seconds(), 0);

    hasty.start(planted(), true);
    hasty.step(Stride::Frame);
    while (hasty.has_work()) hasty.update(0);
    EXPECT_EQ(hasty.playthrough()->at(), Moment{1});
    EXPECT_THAT(log.lines, Contains(HasSubstr("did not stop")));

    released->count_down();
    gone.wait();
}

TEST_F(Session, ARewindIsSilentButOneThatIsLeftBehindGivesTheLogBack) {
    const auto turns = std::make_shared<std::atomic<int>>(0);
    const auto released = std::make_shared<std::latch>(1);
    std::unique_ptr<App> app = planted();
    const std::future<void> gone = app->world().emplace_resource<Farewell>().gone.get_future();
    app->system("Talk", [turns, released](World&) {
        log::info("turn");
        if (++*turns == 5) released->wait();
    });

    PlaySession hasty(std::chrono::milliseconds(5));
    hasty.start(std::move(app), true);
    for (int frame = 0; frame < 4; ++frame) hasty.step(Stride::Frame);
    hasty.go_to({3});
    while (*turns < 5) hasty.update(0);
    hasty.stop();
    hasty.update(0);
    EXPECT_THAT(log.lines, ElementsAre("turn", "turn", "turn", "turn", HasSubstr("did not stop")));

    released->count_down();
    gone.wait();
    EXPECT_EQ(*turns, 5) << "the rest of the rewind";
}

TEST(FrameTimes, AddsThreadsUpAndSharesFusedTime) {
    FrameTimes times;
    const std::string_view fused[] = {"A", "B"};
    times.record({"C", "OnUpdate", 1, 1, 3000, 4000, 0, {}});
    times.record({"C", "OnUpdate", 1, 0, 1000, 5000, 0, {}});
    times.record({"A + B", "OnUpdate", 1, 0, 5000, 9000, 0, fused});
    times.finish_frame();
    EXPECT_NEAR(times.last_frame().seconds, 8e-6, 1e-12);
    EXPECT_NEAR(times.last_frame().spans[0].begin, 2e-6, 1e-12);
    EXPECT_NEAR(times.average("C")->seconds, 5e-6, 1e-12);
    EXPECT_NEAR(times.average("B")->seconds, 2e-6, 1e-12);
    EXPECT_TRUE(times.average("B")->fused);
}

} // namespace
} // namespace orchard
