#include "orchard.hpp"

#include <orrery/builtins.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view/frame_packet.hpp>

#include <random>

namespace orchard {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Stepping : public Played {
protected:
    /// Mixes strides, going back and tracing, and compares each whole frame with that of a plain run.
    void expect_hashes_of_whole_frames(const std::function<std::unique_ptr<App>()>& make, std::uint64_t frames) {
        std::vector<std::uint64_t> hashes;
        const std::unique_ptr<App> plain = make();
        plain->services().start();
        for (hashes.push_back(plain->hash()); hashes.size() <= frames; hashes.push_back(plain->hash()))
            plain->world().progress();

        start(make());
        std::mt19937 dice(7); // NOLINT(bugprone-random-generator-seed)
        std::size_t halts = 0;
        for (Moment at = game().at(); at != Moment{frames}; at = game().at()) {
            const auto roll = dice() % 40;
            if (roll == 0 && at.turn)
                go_to({at.frame, dice() % (*at.turn + 1)});
            else if (roll == 1)
                play.trace(world().entities().front(), 2);
            else
                play.step(roll == 2       ? Stride::Frame
                          : roll == 3     ? Stride::Change
                          : roll % 4 != 0 ? Stride::System
                                          : Stride::Call);
            settle();
            ASSERT_EQ(game().trouble(), "");
            if (game().at().turn)
                ++halts;
            else
                ASSERT_EQ(play.app()->hash(), hashes.at(game().at().frame)) << "frame " << game().at().frame;
        }
        EXPECT_GT(halts, 2 * frames);
        EXPECT_NE(hashes.front(), hashes.back());
    }
    static auto sample(const char* path) {
        return [path] {
            auto app = std::make_unique<App>();
            app->import(builtins).world().set_threads(2);
            EXPECT_TRUE(load_game(*app, std::filesystem::path(ORRERY_SOURCE) / path));
            return app;
        };
    }
};

TEST_F(Stepping, ThroughAFrameGivesTheHashOfRunningItWhole) {
    expect_hashes_of_whole_frames(planted, 40);
}

TEST_F(Stepping, GivesTheSameHashWithPhysics) {
    expect_hashes_of_whole_frames(sample("examples/playground"), 4);
}

TEST_F(Stepping, GivesTheSameHashWithScriptsAndTiles) {
    expect_hashes_of_whole_frames(sample("samples/platformer/hill.scene"), 4);
}

TEST_F(Stepping, ACallShowsItsTableAndRowsWithWhatChangedMarked) {
    start();
    step(Stride::Call);
    EXPECT_EQ(turn().system, "Grow");
    ASSERT_EQ(report().sheets.size(), 1U);
    EXPECT_EQ(report().sheets[0].title, "[name, fruit, sun]");
    EXPECT_THAT(lines_of(report().sheets[0]), ElementsAre("A fruit.size=0>2 fruit.kind=apple sun.strength=2",
                                                          "B fruit.size=0 fruit.kind=apple sun.strength=0"));
    EXPECT_THAT(report().sheets[0].changed_rows(), ElementsAre(0));

    step(Stride::Call);
    EXPECT_EQ(game().at().call, 1U);
    ASSERT_EQ(report().sheets.size(), 1U);
    EXPECT_THAT(lines_of(report().sheets[0]), ElementsAre("C fruit.size=0 fruit.kind=apple"));
    step(Stride::System);
    EXPECT_EQ(turn().system, "Ripen");
    EXPECT_EQ(report().sheets.size(), 2U);
}

TEST_F(Stepping, ByChangesOrCallsPassesTheSystemsThatHaveNone) {
    start();
    run(2);
    std::vector<std::string> halts;
    for (const Stride stride : {Stride::Change, Stride::Call}) {
        go_to({2});
        for (step(stride); game().at().turn; step(stride))
            halts.push_back(turn().system + (turn().commands ? "!" : ""));
    }
    EXPECT_THAT(halts, ElementsAre("Grow", "Ripen!", "Grow", "Grow", "Ripen", "Ripen", "Ripen!"));
}

TEST_F(Stepping, SaysWhyEachSystemWasSkipped) {
    start();
    play.enable("Grow", false);
    step(Stride::System);
    ASSERT_EQ(report().turns.size(), 4U);
    EXPECT_EQ(report().turns[0].summary, "skipped: it is disabled");
    EXPECT_EQ(report().turns[1].summary, "skipped: no entity matched");
    EXPECT_THAT(report().turns[2].summary, HasSubstr("one turn in 1000"));
    EXPECT_EQ(report().turns[3].summary, "ran on 3 rows");
}

TEST_F(Stepping, ShowsTheCommandsThatWaitAndThenWhatTheyDid) {
    start();
    run(2);
    step_to("Ripen");
    ASSERT_EQ(report().waiting.size(), 1U);
    EXPECT_EQ(report().waiting[0].entity, world().find("A"));
    EXPECT_FALSE(world().has<Ripe>(world().find("A")));

    step(Stride::System);
    EXPECT_TRUE(turn().commands);
    EXPECT_THAT(report().waiting, IsEmpty());
    ASSERT_EQ(report().sheets.size(), 1U);
    EXPECT_THAT(lines_of(report().sheets[0]), ElementsAre("A ripe=–>present"));
}

TEST_F(Stepping, ASystemWithTheWholeWorldShowsWhomItSpawnedAndDespawned) {
    start();
    run(7);
    step_to("Season");
    ASSERT_EQ(report().sheets.size(), 2U);
    EXPECT_EQ(report().sheets[0].title, "Spawned");
    EXPECT_EQ(report().sheets[1].title, "Despawned");
    EXPECT_THAT(lines_of(report().sheets[1]), ElementsAre("Windfall"));
}

TEST_F(Stepping, ASystemShowsWhatItWroteOutsideOfItsRowsToo) {
    std::unique_ptr<App> app = planted();
    app->system("Shade",
                [](const Sun&, Query<Fruit, Without<Sun>> shaded) { shaded.each([](Fruit& fruit) { --fruit.size; }); });
    start(std::move(app));
    step_to("Shade");
    ASSERT_EQ(report().sheets.size(), 2U);
    EXPECT_THAT(report().sheets[0].changed_rows(), IsEmpty());
    EXPECT_THAT(lines_of(report().sheets[1]), ElementsAre("C fruit.size=0>-2"));
}

TEST_F(Stepping, AFrameShowsAllThatItChanged) {
    start();
    step(Stride::Frame);
    EXPECT_EQ(game().at(), Moment{1});
    ASSERT_EQ(report().sheets.size(), 1U);
    EXPECT_THAT(lines_of(report().sheets[0]), ElementsAre("A fruit.size=0>2"));
}

TEST_F(Stepping, ToASystemThatHasHadItsTurnGoesIntoTheNextFrameAndNoFurther) {
    start();
    step_to("Ripen");
    step_to("Grow");
    EXPECT_EQ(game().at(), (Moment{2, 0}));
    step_to("Nobody");
    EXPECT_EQ(game().at(), Moment{3});
}

TEST_F(Stepping, GoesBackToAnEarlierTurnOfTheFrame) {
    start();
    run(2);
    step(Stride::Frame);
    const std::size_t turns = report().turns.size();
    go_to({3, 0, 0});
    EXPECT_EQ(report().turns.size(), turns);
    EXPECT_FALSE(world().has<Ripe>(world().find("A")));
    EXPECT_THAT(lines_of(report().sheets.at(0)).front(), HasSubstr("fruit.size=4>6"));
}

TEST_F(Stepping, APastFrameHasTheInputThatItHadEvenIfItIsAKey) {
    start();
    run(29);
    play.resume();
    play.send_input(InputEvent::key_down(Key::G));
    run(10);
    go_to({29});
    EXPECT_EQ(fruit("C").kind, "apple");
    step_to("Graft");
    EXPECT_THAT(lines_of(report().sheets.at(0)), testing::Contains("C fruit.kind=apple>pear"));
    step(Stride::Frame);
    EXPECT_EQ(game().last(), 39U);
}

TEST_F(Stepping, ThePictureStaysWholeInTheMiddleOfAFrame) {
    start(sample("examples/playground")());
    run(1);
    const std::size_t lights = play.picture()->lights.size();
    step(Stride::System, 3);
    EXPECT_THAT(world().resource<const FramePacket>().lights, IsEmpty());
    EXPECT_GT(lights, 0U);
    EXPECT_EQ(play.picture()->lights.size(), lights);
}

} // namespace
} // namespace orchard
