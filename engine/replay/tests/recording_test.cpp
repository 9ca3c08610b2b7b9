#include "recording/chunks.hpp"
#include "scratch.hpp"

#include <orrery/app.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/app/scoped_sink.hpp>
#include <orrery/app/state_hash.hpp>
#include <orrery/replay/replayer.hpp>
#include <orrery/replay/rewinder.hpp>
#include <orrery/replay/run_recorder.hpp>
#include <orrery/scene/player_data.hpp>

#include <gmock/gmock.h>

#include <random>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

namespace {

struct Order {
    std::string dish;
    std::int32_t count = 1;
};
struct Dish {
    std::string name;
    float heat = 0;
};
struct Till {
    std::int64_t takings = 0;
};
struct Rumour {};

void take_orders(Events<Order> orders, Res<Till> till, Random random, Commands<> commands) {
    for (const Order& order : orders) {
        if (order.count < 0) throw Error("no refunds");
        till->takings += order.count;
        commands.spawn(Dish{order.dish, random.between(0.2F, 1.0F)});
    }
}

void cool(Entity entity, Dish& dish, Dt dt, Commands<> commands) {
    dish.heat -= dt;
    if (dish.heat < 0) commands.despawn(entity);
}

struct Diner {
    Diner() {
        app.component<Dish>("dish");
        app.resource<Till>("till");
        app.event<Order>("order");
        app.system<take_orders>("TakeOrders");
        app.system<cool>("Cool");
        world.set_threads(1); // what a frame that throws leaves behind depends on the threads
    }

    /// False if it threw.
    bool step(double dt = 1.0 / 60) {
        try {
            world.progress(dt);
        } catch (const Error&) {
            return false;
        }
        return true;
    }
    /// Frames of uneven lengths with orders, some of which fail, and changes of pace. Lists the hash after each.
    void play(std::size_t frames) {
        for (; frames > 0; --frames) {
            for (auto n = dice() % 4; n > 1; --n)
                world.inbox().publish(Order{"soup " + std::to_string(dice() % 9), static_cast<int>(dice() % 30) - 1});
            if (dice() % 20 == 0) world.resource<TimeSettings>().scale = static_cast<double>(dice() % 4) / 2;
            failures += !step(static_cast<double>(1 + dice() % 3) / 64);
            hashes[world.time().frame] = app.hash();
        }
    }

    App app;
    World& world = app.world();
    std::mt19937 dice{7}; // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::map<std::uint64_t, std::uint64_t> hashes{};
    int failures = 0;
};

class Played : public testing::Test {
protected:
    Recording opened() const { return Recording::open(file).value(); }
    /// Plays it to the end or the first difference.
    static std::optional<Divergence> replay(Diner& diner, const Recording& recording) {
        recording.setup().apply(diner.app);
        const Replayer replayer(diner.app, recording);
        while (replayer.playing()) diner.failures += !diner.step(9);
        return replayer.divergence();
    }
    void record(Diner& diner, std::size_t frames) const {
        const RunRecorder recorder(diner.app, file);
        diner.play(frames);
    }

    Scratch scratch;
    std::filesystem::path file = scratch.path / "run.replay";
    std::vector<std::string> lines;
    log::ScopedSink sink{[this](log::Level, std::string_view line) { lines.emplace_back(line); }};
};

using Recorded = Played;
using Rewound = Played;

} // namespace

TEST_F(Recorded, ARunComesOutTheSameWithItsSeedLengthsEventsAndFailedFrames) {
    Diner first, second;
    first.world.set_seed(11);
    {
        const RunRecorder recorder(first.app, file);
        first.play(100);
        EXPECT_FALSE(first.step(-1));
        first.play(100);
    }
    second.world.inbox().publish(Order{"live, and so dropped"});
    EXPECT_EQ(replay(second, opened()), std::nullopt);
    EXPECT_EQ(second.app.hash(), first.hashes[200]);
    EXPECT_GT(first.failures, 0);
    EXPECT_EQ(second.failures, first.failures);
    EXPECT_FALSE(opened().cut_short());
    EXPECT_THAT(lines, IsEmpty());
}

TEST_F(Recorded, OneThatStartsLateBringsASnapshot) {
    Diner first, second;
    first.play(40);
    record(first, 40);
    EXPECT_EQ(opened().start(), 40U);
    EXPECT_EQ(replay(second, opened()), std::nullopt);
    EXPECT_EQ(second.app.hash(), first.hashes[80]);
}

TEST_F(Recorded, AReplayNamesTheFirstFrameAndThePartsThatDiffer) {
    Diner first, warmer, richer;
    record(first, 90);
    warmer.app.system("Warm", [](Dish& dish, Res<const Time> time) { dish.heat += time->frame >= 71 ? 1.0F : 0.0F; });
    EXPECT_EQ(replay(warmer, opened()).value().text(), "frame 71 differs from the recording in the component \"dish\"");

    richer.world.resource<Till>().takings = 5;
    const Divergence found = replay(richer, opened()).value();
    EXPECT_TRUE(found.from_the_start);
    EXPECT_THAT(found.resources, ElementsAre("till"));
    EXPECT_THROW(Replayer(richer.app, opened()), Error);
}

TEST_F(Recorded, EveryCutPlaysUpToItAndEveryAlteredByteIsRefused) {
    Diner first;
    record(first, 12);
    const std::string whole = scratch.read("run.replay");
    std::uint64_t reached = 0;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        std::string altered = whole;
        altered[size] = static_cast<char>(altered[size] ^ (1 << size % 8));
        EXPECT_EQ(Recording::parse(altered, "bad.replay").error_or(Diagnostic()).file, "bad.replay") << size;

        const auto cut = Recording::parse(whole.substr(0, size), "cut.replay");
        ASSERT_TRUE(cut || reached == 0) << size;
        if (!cut) continue;
        Diner second;
        EXPECT_TRUE(cut->cut_short());
        EXPECT_EQ(replay(second, *cut), std::nullopt) << size;
        EXPECT_GE(second.world.time().frame, std::exchange(reached, second.world.time().frame));
    }
    EXPECT_EQ(reached, 12U);
    EXPECT_EQ(Recording::parse(whole.substr(0, whole.size() - 11) + std::string(99, '\0'), "").value().end(), 12U);
    EXPECT_FALSE(Recording::parse(whole + "x", ""));
    std::string newer = whole;
    newer[16] = 2;
    EXPECT_THAT(Recording::parse(newer, "").error().message, HasSubstr("version 2"));
}

TEST_F(Recorded, NonsenseUnderRightChecksumsIsRefusedOrPlayed) {
    Diner first;
    record(first, 12);
    const std::string whole = scratch.read("run.replay");
    std::mt19937 dice(3); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    int refused = 0, played = 0;
    for (int round = 0; round < 2000; ++round) {
        replay::ChunkReader reader(whole);
        replay::ChunkWriter writer;
        std::string bytes;
        while (const auto chunk = reader.next()) {
            std::string content(chunk->content);
            if (!content.empty() && dice() % 20 == 0) content[dice() % content.size()] = static_cast<char>(dice());
            if (dice() % 200 != 0) bytes += writer.wrap(chunk->kind, content);
        }
        try {
            Diner second;
            const auto recording = Recording::parse(bytes, "odd.replay");
            if (!recording) throw Error(recording.error().file);
            replay(second, *recording);
            ++played;
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), HasSubstr("odd.replay"));
            ++refused;
        }
    }
    EXPECT_GT(std::min(refused, played), 100);
}

TEST_F(Recorded, TheFileHasAFramesInputBeforeItsSystemsRun) {
    Diner first, second;
    std::string at_the_crash;
    first.app.system("Crash", [&](World&) { at_the_crash = scratch.read("run.replay"); });
    const RunRecorder recorder(first.app, file);
    first.world.inbox().publish(Order{"poison", 13});
    first.step();
    EXPECT_EQ(replay(second, Recording::parse(at_the_crash, "").value()), std::nullopt);
    EXPECT_EQ(second.world.resource<Till>().takings, 13);
}

TEST_F(Recorded, WhatItCannotHoldIsNamedOnce) {
    Diner diner;
    const RunRecorder recorder(diner.app, file);
    for (int i = 0; i < 3; ++i) {
        diner.world.inbox().post([](World&) {});
        diner.world.inbox().publish(Rumour{});
        diner.step();
    }
    EXPECT_THAT(lines, ElementsAre(HasSubstr("Inbox::post"), HasSubstr("Rumour\": it is not registered")));
}

TEST_F(Recorded, ItsEventsAreReadByTheNamesOfTheirFields) {
    struct NewOrder {
        bool takeaway = true;
        std::int64_t count = 0;
    };
    Diner first;
    {
        const RunRecorder recorder(first.app, file);
        first.world.inbox().publish(Order{"stew", 4});
        first.step();
    }
    App later;
    later.event<NewOrder>("order");
    NewOrder got{false};
    const auto subscription = later.world().subscribe<NewOrder>([&](const NewOrder& order) { got = order; });
    const Replayer replayer(later, opened());
    later.world().progress();
    EXPECT_EQ(std::pair(got.takeaway, got.count), std::pair(true, std::int64_t{4}));
    EXPECT_THAT(lines, ElementsAre(HasSubstr("\"order.dish\" is left out")));
}

// The file is `record(diner, 60)` with a seed of 11. A difference here calls for a new state_hash_version.
TEST_F(Recorded, AFileOfVersionOneStillPlays) {
    Diner old, fresh;
    EXPECT_EQ(replay(old, Recording::open(ORRERY_FIXTURES "/version_1.replay").value()), std::nullopt);
    fresh.world.set_seed(11);
    fresh.play(60);
    EXPECT_EQ(old.app.hash(), fresh.app.hash());
}

TEST_F(Rewound, AnyFrameComesBackExactlyWithinAnyBudget) {
    for (const std::size_t budget : {std::size_t{1} << 26, std::size_t{1} << 18, std::size_t{1} << 15}) {
        Diner diner;
        diner.hashes[0] = diner.app.hash();
        Rewinder rewinder(diner.app, {.budget = budget, .interval = 5});
        std::mt19937 dice(5); // NOLINT(bugprone-random-generator-seed): a failure must repeat
        for (int round = 0; round < 12; ++round) {
            diner.play(100);
            EXPECT_EQ(rewinder.last(), diner.world.time().frame);
            for (int jump = 0; jump < 10; ++jump) {
                const std::uint64_t span = rewinder.last() - rewinder.first();
                const std::uint64_t frame = rewinder.last() - dice() % ((jump == 9 ? span / 8 : span) + 1);
                ASSERT_TRUE(rewinder.go_to(frame).exact());
                ASSERT_EQ(diner.app.hash(), diner.hashes[frame]) << frame;
                ASSERT_LE(rewinder.memory(), budget);
            }
        }
        // The middle budget thins keys, and the least also drops the oldest frames.
        EXPECT_EQ(rewinder.keys() > rewinder.last() / 6, budget == 1 << 26) << budget;
        EXPECT_EQ(rewinder.first() == 0, budget != 1 << 15) << budget;
        diner.play(50);
        EXPECT_LE(rewinder.go_to(rewinder.last() - 3).repeated, 15U);
        EXPECT_THAT([&] { rewinder.go_to(rewinder.last() + 1); }, ThrowsMessage<Error>(HasSubstr("has frames")));
    }
    EXPECT_THAT(lines, IsEmpty());
}

TEST_F(Rewound, StateThatCannotBeSavedIsPlayedFromTheStartAndOtherwiseFoundOut) {
    for (const bool declared : {true, false}) {
        Diner diner;
        int hidden = 0;
        diner.app.system("Tips", [&](World& world) { world.resource<Till>().takings += ++hidden; });
        SavedState::of(diner.app).cannot_save([&] { return declared && hidden != 0; });
        SavedState::of(diner.app).after_restore([&](Restored) { hidden = 0; });
        Rewinder rewinder(diner.app);
        diner.play(100);
        const Rewinder::Arrival arrival = rewinder.go_to(70);
        EXPECT_EQ(arrival.repeated, declared ? 70U : 10U);
        EXPECT_EQ(arrival.differs_from, declared ? std::nullopt : std::optional<std::uint64_t>(61));
        EXPECT_EQ(rewinder.go_to(71).repeated, declared ? 1U : 11U);
    }
}

TEST_F(Rewound, RepeatedFramesLeaveTheInboxTheLogTheLoopAndThePlayersFileAlone) {
    Diner diner;
    PlayerData& data = PlayerData::of(diner.app);
    data.set_folder(scratch.path);
    data.save("visits", 100);
    diner.app.system("Count", [&](World& world) {
        const std::int64_t visits = data.load("visits").to_signed().value() + 1;
        data.save("visits", world.resource<Till>().takings = visits);
        world.resource<RunControl>().quit = true;
        log::info("visit {}", visits);
    });
    Rewinder rewinder(diner.app);
    for (int i = 0; i < 9; ++i) diner.step();
    diner.world.resource<RunControl>().quit = false;
    diner.world.inbox().publish(Order{"waiting"});

    EXPECT_TRUE(rewinder.go_to(4).exact());
    EXPECT_EQ(diner.world.resource<Till>().takings, 104);
    EXPECT_THAT(scratch.read("data.json"), HasSubstr("109"));
    EXPECT_EQ(lines.size(), 9U);
    EXPECT_FALSE(diner.world.resource<RunControl>().quit);
    EXPECT_EQ(diner.world.size(), 0U);
    diner.step();
    EXPECT_EQ(diner.world.size(), 1U);
    EXPECT_THAT(scratch.read("data.json"), HasSubstr("105"));
    EXPECT_EQ(rewinder.last(), 5U);
}

TEST_F(Rewound, AChangeBetweenFramesIsKeptWhenToldAndARestoreByOthersStartsAnew) {
    Diner diner;
    Rewinder rewinder(diner.app);
    diner.play(10);
    diner.world.resource<Till>().takings = 1000;
    EXPECT_TRUE(rewinder.keep_change());
    diner.play(10);
    for (const std::uint64_t frame : {5, 15, 9, 20}) {
        EXPECT_TRUE(rewinder.go_to(frame).exact());
        EXPECT_EQ(diner.app.hash(), diner.hashes[frame]);
    }
    ++diner.world.resource<Time>().frame;
    diner.play(3);
    EXPECT_EQ(std::pair(rewinder.first(), rewinder.last()), (std::pair<std::uint64_t, std::uint64_t>(21, 24)));
}

TEST_F(Rewound, TheNextFrameIsRunAgainEvenIfItIsAKey) {
    Diner diner;
    int turns = 0;
    diner.app.system("Count", [&](World&) { ++turns; });
    Rewinder rewinder(diner.app, {.interval = 5});
    diner.play(12);
    diner.world.resource<Till>().takings = 1000;
    ASSERT_TRUE(rewinder.keep_change());
    diner.play(8);

    const int whole_frames = 20 - diner.failures;
    ASSERT_EQ(turns, whole_frames);
    rewinder.go_to(0);
    turns = 0;
    while (diner.world.time().frame < 20) ASSERT_TRUE(rewinder.repeat_next().exact()) << diner.world.time().frame;
    EXPECT_EQ(turns, whole_frames);
    EXPECT_EQ(diner.app.hash(), diner.hashes[20]);
    EXPECT_THAT([&] { rewinder.repeat_next(); }, ThrowsMessage<Error>(HasSubstr("has frames 0 to 20")));
}

TEST_F(Rewound, AReplayCanBeScrubbedAndARecordingEndsOnlyWhereThePastIsChanged) {
    Diner first, second;
    record(first, 60);
    const Replayer replayer(second.app, opened());
    const RunRecorder recorder(second.app, scratch.path / "copy.replay");
    Rewinder rewinder(second.app);
    for (int i = 0; i < 50; ++i) second.step();
    EXPECT_TRUE(rewinder.go_to(20).exact());
    while (replayer.playing()) second.step();
    EXPECT_EQ(second.app.hash(), first.hashes[60]);
    second.play(10);
    rewinder.go_to(65);
    second.play(10);
    EXPECT_THAT(lines, ElementsAre(HasSubstr("the recording ends with frame 70")));
    Diner third;
    EXPECT_EQ(replay(third, Recording::open(scratch.path / "copy.replay").value()), std::nullopt);
    EXPECT_EQ(third.world.time().frame, 70U);
}

TEST_F(Rewound, ABudgetBelowOneKeyIsSaidOnce) {
    Diner diner;
    const Rewinder rewinder(diner.app, {.budget = 10});
    diner.play(100);
    EXPECT_EQ(rewinder.memory(), 0U);
    EXPECT_EQ(rewinder.first(), 100U);
    EXPECT_THAT(lines, ElementsAre(HasSubstr("over its budget of 10 bytes")));
}
