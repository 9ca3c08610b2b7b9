#include "both.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/probe.hpp>
#include <orrery/replay/snapshot_file.hpp>

#include <bit>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_P(Both, ASavedScriptInNoKnownLanguageIsStoppedAndTheOthersGoOn) {
    start(callback("update(e)", "Test.note('on');"));
    world.spawn(Name{"Van"}, Script{file(), std::bit_cast<ScriptLanguage>(std::uint8_t{2})});
    Diagnostics problems;
    decode_snapshot(app, encode_snapshot(app, Snapshot(app)), "saved", problems).value().restore(app);
    EXPECT_THAT(play(2), ElementsAre("on", "on"));
    EXPECT_THAT(log, ElementsAre(testing::ContainsRegex("neither Lua nor JavaScript.*'Van'")));
}

TEST_P(Both, ARestoredScriptStartsAfreshWithOnLoadAndStillGetsItsMail) {
    start(Sources{"n = 0 ", "let n = 0;"} + callback("init(e)", "Event.on('ping'); Test.note('init');") +
          callback("on_load(e)", "Test.note('on_load', n);") + callback("update(e)", "n = n + 1;") +
          callback("on_ping(e, data)", "Test.note('ping', data);") + callback("on_despawn(e)", "Test.note('gone');"));
    EXPECT_THAT(play(3), ElementsAre("init"));
    world.publish(ScriptEvent{.name = "ping", .data = 7});
    const Snapshot snapshot(app);
    const std::string bytes = encode_snapshot(app, snapshot);
    EXPECT_THAT(play(3), ElementsAre("ping 7"));

    world.spawn(Script{file()});
    EXPECT_THAT(play(), ElementsAre("init"));
    snapshot.restore(app);
    EXPECT_THAT(play(3), ElementsAre("on_load 0", "ping 7"));

    // Into a game that has no script, and so is not reading events.
    world.despawn(world.find("Car"));
    EXPECT_THAT(play(), ElementsAre("gone"));
    Diagnostics problems;
    decode_snapshot(app, bytes, "saved", problems).value().restore(app);
    EXPECT_THAT(play(3), ElementsAre("on_load 0", "ping 7"));
    EXPECT_THAT(log, IsEmpty());
}

TEST_P(Both, ASnapshotFromBeforeAnyScriptRanHasExactlyTheSameFuture) {
    write({"return {calls = 0}", "export const shared = {calls: 0};"}, "shared");
    write(callback("update(e)", "Test.note('last words'); nothing.here();"), "broken");
    start({"local shared = require 'shared' function init() math.randomseed(4) end "
           "function update() shared.calls = shared.calls + 1 Test.note(shared.calls, math.random()) end",
           "import {shared} from './shared.js'; function update() { Test.note(++shared.calls, Math.random()); }"},
          "", {entity("Van", file()), entity("Wreck", file("broken"))});
    EXPECT_TRUE(SavedState::of(app).is_whole());
    const Snapshot snapshot(app);
    const Lines first = play(5);
    const std::uint64_t hash = app.hash();
    EXPECT_EQ(first.size(), 11U);
    EXPECT_FALSE(SavedState::of(app).is_whole());

    snapshot.restore(app);
    EXPECT_TRUE(SavedState::of(app).is_whole());
    EXPECT_EQ(play(5), first);
    EXPECT_EQ(app.hash(), hash);
}

TEST_P(Both, ASnapshotKeepsTheCallbacksThatWaitForAScriptToStart) {
    write(callback("on_ping(e, data)", "Test.note('ping', data);"));
    load({entity("Car", "")});
    world.spawn(Script{});
    app.system("Latecomer", [&](World&) {
        if (world.time().frame != 1) return;
        world.spawn(Script{.source_path = file(), .subscriptions = {"ping"}});
        world.publish(ScriptEvent{.name = "ping", .data = 7});
    });
    EXPECT_THAT(play(), IsEmpty());
    EXPECT_TRUE(SavedState::of(app).is_whole());
    const Snapshot snapshot(app);
    EXPECT_THAT(play(), ElementsAre("ping 7"));
    snapshot.restore(app);
    EXPECT_THAT(play(), ElementsAre("ping 7"));
}

TEST_P(Both, ARestoreDropsTheChangesThatAFailedFrameLeftWaiting) {
    /// Ends the frame as Van's script is about to run, after Car's has.
    struct Interrupter final : FrameProbe {
        using FrameProbe::FrameProbe;
        void begin(const ProbeStep& step) override {
            if (step.name == file("van")) throw Error("interrupted");
        }
    };
    write(callback("update(e)", ""), "van");
    start(callback("init(e)", "Entity.spawn(); Test.note(Entity.has(e, 'timer')); Entity.add(e, 'timer');"), "",
          {entity("Van", file("van"))});
    const Snapshot snapshot(app);
    const Lines first = play(2);
    const std::uint64_t hash = app.hash();

    snapshot.restore(app);
    {
        const Interrupter interrupter(world);
        EXPECT_THROW(world.progress(), Error);
    }
    EXPECT_EQ(std::exchange(notes, {}), first);
    snapshot.restore(app);
    EXPECT_EQ(play(2), first);
    EXPECT_EQ(world.size(), 3U);
    EXPECT_EQ(app.hash(), hash);
}

} // namespace
} // namespace orrery
