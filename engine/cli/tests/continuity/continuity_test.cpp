// --save, --load, --record and --replay, and rewinding whole games.
#include "invoke.hpp"
#include "test_display.hpp"

#include <orrery/app/run_control.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/builtins.hpp>
#include <orrery/replay/recording.hpp>
#include <orrery/replay/rewinder.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/scene/player_data.hpp>

#include <csignal>
#include <format>
#include <random>
#include <thread>

using namespace orrery;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

constexpr const char* yard = R"({"entities": [
    {"name": "Player", "components": {"transform": {"position": [0, 1, 0]}, "movable": {"speed": 5}, "camera_3d": {},
        "rigid_body_3d": {}, "collider_3d": {"shape": "capsule"}}},
    {"name": "Floor", "components": {"transform": {}, "collider_3d": {"shape": "plane"}}},
    {"name": "Sparks", "components": {"transform": {}, "particle_emitter": {}}},
    {"name": "Bell", "components": {"timer": {"duration": 0.37, "repeat": true}}}]})";

class Continuity : public testing::Test {
protected:
    Continuity() {
        scratch.write("project.json", R"({"name": "Yard", "settings": {"width": 160, "height": 120}})");
        scratch.write("main.scene", yard);
        scratch.write("keys.json", R"([{"frame": 3, "down": ["Space"], "mouse": [9, 4]}, {"frame": 4, "up": ["Space"]},
            {"frame": 10, "down": ["W"]}, {"frame": 40, "up": ["W"], "mouse": [5, 0]}])");
    }

    std::string at(const char* name) const { return scratch.path / name; }
    Outcome command(const char* name, Words options, Module game = builtins) const {
        options.insert(options.begin(), {name, scratch.path, "--headless", "--data", at("data")});
        return invoke(options, game);
    }
    Outcome run(const Words& options, Module game = builtins) const { return command("run", options, game); }
    /// The dump of a run that must succeed.
    std::string state(Words options, Module game = builtins) const {
        options.insert(options.end(), {"--dump", "-"});
        const Outcome outcome = run(options, game);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }
    /// How far the recording has got.
    std::uint64_t recorded() const { return Recording::open(tape).transform(&Recording::end).value_or(0); }
    std::size_t drafts() const {
        const auto is_draft = [](const fs::directory_entry& entry) { return entry.path().extension() == ".tmp"; };
        return std::ranges::count_if(fs::directory_iterator(scratch.path), is_draft);
    }

    Scratch scratch;
    std::string keys = at("keys.json"), snap = at("a.snap"), tape = at("run.replay");
};

auto shows_debug() {
    return testing::ContainsRegex("\"enabled\": true,[ \n]+\"free_camera\"");
}

struct Knock {
    std::uint32_t number = 0;
};

struct Door {
    std::uint64_t knocks = 0, pattern = 0;
};

/// Hands in events whenever its thread happens to run, and ends the server after some.
class Network : public Service {
    void initialize() override { SavedState::of(app()).add("network", updates_); }
    void start() override {
        thread_ = std::jthread([inbox = world().inbox()](const std::stop_token& stop) {
            for (std::uint32_t n = 0; !stop.stop_requested(); ++n) {
                inbox.publish(Knock{n});
                std::this_thread::sleep_for(std::chrono::microseconds(300));
            }
        });
    }
    void update(Dt) override { world().resource<Door>().pattern += ++updates_; }
    void stop() override { thread_ = {}; }

    std::jthread thread_;
    std::uint64_t updates_ = 0;
};

void with_network(App& app) {
    app.import(builtins).event<Knock>("knock");
    app.resource<Door>("door");
    app.service<Network>("Network");
    app.system("Answer", [](Events<Knock> knocks, Res<Door> door, Res<const Time> time) {
        for (const Knock& knock : knocks) *door = {door->knocks + 1, door->pattern * 31 + knock.number * time->frame};
    });
}

void failing_in_frame_5(App& app) {
    app.import(builtins).system("Fail", [](World& world) {
        if (world.time().frame == 5) throw Error("out of tea");
    });
}

void quitting_in_frame_5(App& app) {
    app.import(builtins).system(
        "Quit", [](Res<const Time> time, Res<RunControl> control) { control->quit = time->frame == 5; });
}

} // namespace

TEST_F(Continuity, ALoadGoesOnWithTheFrameTheScriptAndTheOptionsOfNow) {
    state({"--frames", "20", "--input", keys, "--seed", "4", "--save", snap});
    state({"--frames", "10", "--input", keys, "--load", snap, "--save", snap, "--threads", "1"});
    EXPECT_EQ(state({"--frames", "30", "--input", keys, "--load", snap, "--threads", "3"}),
              state({"--frames", "60", "--input", keys, "--seed", "4"}));

    const auto bell = [](const std::string& dump) { return dump.substr(dump.find("\"timer\""), 90); };
    const std::string changed = state({"--frames", "5", "--load", snap, "--disable", "Timer", "--debug"});
    EXPECT_EQ(bell(changed), bell(state({"--frames", "0", "--load", snap})));
    EXPECT_THAT(changed, shows_debug());
}

TEST_F(Continuity, AReplayNeedsNoOtherOptionAndCatchesAnEditedScene) {
    const Words options{"--input", keys, "--seed", "4", "--debug", "--disable", "Timer", "--dt", "0.03"};
    const auto with = [&](Words more) { return more.append_range(options), more; };
    const std::string end = state(with({"--frames", "50", "--record", tape}));
    EXPECT_EQ(state({"--replay", tape, "--threads", "3", "--record", at("again.replay")}), end);
    EXPECT_EQ(scratch.read("again.replay"), scratch.read("run.replay"));
    EXPECT_EQ(state({"--replay", tape, "--frames", "20"}), state(with({"--frames", "20"})));
    EXPECT_EQ(command("serve", {"--replay", tape, "--rate", "5000", "--dump", "-"}).out, end);
    EXPECT_THAT(run({"--replay", tape, "--frames", "55"}).out, HasSubstr("55 frames"));

    std::string edited = yard;
    scratch.write("main.scene", edited.replace(edited.find("0.37"), 4, "0.38"));
    const Outcome outcome = run({"--replay", tape});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("run.replay: frame 1 differs from the recording in the component \"timer\"."));
}

TEST_F(Continuity, ARecordingAfterALoadNeedsNoSnapshotFile) {
    state({"--frames", "20", "--input", keys, "--seed", "4", "--save", snap});
    const std::string end = state({"--frames", "30", "--input", keys, "--load", snap, "--debug", "--record", tape});
    fs::remove(snap);
    EXPECT_EQ(state({"--replay", tape}), end);
    EXPECT_THAT(run({"--replay", tape, "--disable", "Timer"}).err, AllOf(HasSubstr("frame 21"), HasSubstr("timer")));
}

TEST_F(Continuity, OptionsThatClashAreBadUsageAndARefusedFileChangesNoOutput) {
    state({"--frames", "1", "--save", snap, "--record", tape});
    const std::string before = scratch.read("a.snap") + scratch.read("run.replay");
    for (const Words& options : std::vector<Words>{{"--load", snap, "--seed", "0"},
                                                   {"--load", snap, "--dump", snap},
                                                   {"--load", snap, "--record", snap},
                                                   {"--replay", tape, "--load", snap},
                                                   {"--replay", tape, "--input", keys},
                                                   {"--replay", tape, "--seed", "1"},
                                                   {"--replay", tape, "--dt", "1"},
                                                   {"--replay", tape, "--debug"},
                                                   {"--replay", tape, "--record", tape},
                                                   {"--replay", tape, "--save", tape},
                                                   {"--save", at("main.scene")},
                                                   {"--save", snap, "--record", snap},
                                                   {"--record", "-"},
                                                   {"--save-every", "1"},
                                                   {"--save-every", "0", "--save", snap}})
        EXPECT_EQ(command("serve", options).status, 2) << testing::PrintToString(options);

    for (const char* option : {"--load", "--replay"})
        for (const std::string& bad : {keys, at("missing")}) {
            const Outcome outcome =
                run({option, bad, "--frames", "1", "--save", snap, "--record", tape, "--dump", "-"});
            EXPECT_EQ(outcome.status, 1);
            EXPECT_THAT(outcome.err, HasSubstr(bad + ": error: "));
            EXPECT_EQ(outcome.out, "");
        }
    EXPECT_EQ(scratch.read("a.snap") + scratch.read("run.replay"), before);
}

TEST_F(Continuity, ASaveSaysWhenItLeavesOutScriptsVariables) {
    EXPECT_EQ(run({"--frames", "2", "--save", snap}).err, "");
    scratch.write("count.lua", "local n = 0 function update() n = n + 1 end");
    scratch.write("main.scene", R"({"entities": [{"components": {"script": {"source_path": "count.lua"}}}]})");
    const Outcome outcome = run({"--frames", "2", "--save", snap, "--strict"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("a.snap does not hold scripts' variables"));
}

TEST_F(Continuity, AReplayFailsIfTheGameQuitsBeforeTheRecordingEnds) {
    state({"--frames", "9", "--record", tape});
    const Outcome early = run({"--replay", tape}, quitting_in_frame_5);
    EXPECT_EQ(early.status, 1);
    EXPECT_THAT(early.err, HasSubstr("frame 5 differs from the recording in that the game quit"));

    const std::string end = state({"--record", tape}, quitting_in_frame_5);
    EXPECT_EQ(state({"--replay", tape}, quitting_in_frame_5), end);
}

TEST_F(Continuity, AFailedFrameIsRecordedButDoesNotReplaceASave) {
    scratch.write("a.snap", "old");
    EXPECT_THAT(run({"--save", snap, "--record", tape}, failing_in_frame_5).err, HasSubstr("is not saved"));
    EXPECT_EQ(scratch.read("a.snap"), "old");
    EXPECT_THAT(run({"--replay", tape}, failing_in_frame_5).err,
                AllOf(HasSubstr("frame 5"), HasSubstr("out of tea"), Not(HasSubstr("differs"))));
    EXPECT_THAT(run({"--replay", tape}).err, AllOf(HasSubstr("frame 5 differs"), HasSubstr("did not fail")));
}

TEST_F(Continuity, AServersRecordingHasWhatItsThreadHandedInAndItsServicesAreSaved) {
    const Words serving{"--rate", "1000", "--dt", "0.2", "--frames", "100", "--strict", "--dump", "-"};
    const auto serve = [&](Words more) { return more.append_range(serving), command("serve", more, with_network); };
    EXPECT_EQ(serve({"--save", snap}).status, 0);
    const Outcome served = serve({"--load", snap, "--record", tape});
    EXPECT_THAT(served.out, AllOf(HasSubstr("\"frame\": 200"), Not(HasSubstr("\"knocks\": 0"))));
    EXPECT_EQ(state({"--replay", tape, "--threads", "3"}, with_network), served.out);

    // A slow server needs more fixed steps in a tick, which its loop sets.
    const Outcome slow = command("serve", {"--rate", "2", "--frames", "1", "--record", tape, "--dump", "-"});
    EXPECT_EQ(state({"--replay", tape}), slow.out);
}

TEST_F(Continuity, ASignalSavesAndAKilledServersRecordingPlaysUpToTheKill) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        fs::remove(tape);
        Child server({ORRERY_SERVER, "serve", scratch.path, "--rate", "500", "--save", snap, "--record", tape, "--dump",
                      at("end.json"), "--input", keys});
        ASSERT_TRUE(eventually([&] { return recorded() > 20; }));
        server.signal(signal);
        EXPECT_EQ(server.wait(), signal == SIGKILL ? 128 + SIGKILL : 0);
        const Outcome replayed = run({"--replay", tape});
        EXPECT_THAT(replayed.out, testing::StartsWith(std::format("{} frames", recorded())));
        EXPECT_EQ(replayed.err.contains("run.replay was cut short"), signal == SIGKILL);
        if (signal == SIGKILL) continue;
        EXPECT_EQ(state({"--load", snap, "--frames", "0"}), scratch.read("end.json"));
    }
}

TEST_F(Continuity, KilledTwoHundredTimesWhileSavingItAlwaysLeavesAFileThatLoads) {
    state({"--frames", "1", "--save", snap});
    App app;
    ASSERT_TRUE(load_game(app.import(builtins), scratch.path));
    std::mt19937 dice(9); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    int caught_writing = 0;
    for (int round = 0; round < 200; ++round) {
        const std::uint64_t before = app.world().time().frame;
        const fs::file_time_type written = fs::last_write_time(snap);
        Child server({ORRERY_SERVER, "serve", scratch.path, "--rate", "2000", "--threads", "1", "--load", snap,
                      "--save", snap, "--save-every", "0.001"});
        while (fs::last_write_time(snap) == written && !server.status())
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        std::this_thread::sleep_for(std::chrono::microseconds(dice() % 3000));
        server.signal(SIGKILL);
        ASSERT_EQ(server.wait(), 128 + SIGKILL) << server.output();
        ASSERT_TRUE(load_snapshot(app, snap).empty()) << round;
        ASSERT_GT(app.world().time().frame, before);
        ASSERT_LE(drafts(), 1U);
        caught_writing += static_cast<int>(drafts());
    }
    RecordProperty("caught_writing", caught_writing);
}

TEST_F(Continuity, AFullDiskLeavesTheOldSaveAndARecordingThatPlays) {
    state({"--frames", "1", "--save", snap});
    const std::string old = scratch.read("a.snap");
    const auto cramped = [&](const char* blocks, Words options) {
        options.insert(options.begin(), {"sh", "-c", R"(trap '' XFSZ; ulimit -f $0; exec "$@")", blocks, ORRERY_SERVER,
                                         "serve", scratch.path, "--rate", "5000", "--frames", "300"});
        Child server(options);
        EXPECT_EQ(server.wait(), 1);
        return server.output();
    };
    EXPECT_THAT(cramped("1", {"--save", snap, "--save-every", "0.001"}), HasSubstr("a.snap: cannot write it"));
    EXPECT_EQ(scratch.read("a.snap"), old);
    EXPECT_EQ(drafts(), 0U);
    EXPECT_THAT(cramped("8", {"--record", tape}), AllOf(HasSubstr("nothing is recorded"), HasSubstr("300 ticks")));
    EXPECT_GT(recorded(), 10U);
    EXPECT_EQ(run({"--replay", tape}).status, 0);
}

TEST_F(Continuity, AWindowsRunIsRecordedAndPlayedAndALoadThereLetsGoOfKeys) {
    if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
    const TestDisplay display;
    const auto in_window = [&](Words options) {
        options.insert(options.begin(), {ORRERY_PROGRAM, "run", scratch.path, "--dump", at("end.json")});
        return Child(options, {"ORRERY_SOFTWARE=1"});
    };
    const auto frames_pass = [&] { return eventually([&, from = recorded()] { return recorded() > from + 15; }); };

    Child game = in_window({"--record", tape, "--save", snap});
    ASSERT_TRUE(frames_pass()) << game.output();
    const TestDisplay::Id window = display.find("Yard");
    display.focus(window);
    display.xdotool(std::format("mousemove 50 50 key F3 windowsize {} 200 100 keydown w", window));
    ASSERT_TRUE(frames_pass());
    display.ask_to_close(window);
    ASSERT_EQ(game.wait(), 0) << game.output();
    display.xdotool("keyup w");
    const std::string end = scratch.read("end.json");
    EXPECT_THAT(end, shows_debug());
    EXPECT_EQ(state({"--replay", tape}), end);
    EXPECT_EQ(in_window({"--replay", tape}).wait(), 0);
    EXPECT_EQ(scratch.read("end.json"), end);

    App app;
    ASSERT_TRUE(load_game(app.import(builtins), scratch.path));
    const auto walking = [&] { return load_snapshot(app, snap).empty() && app.world().resource<Input>().down(Key::W); };
    EXPECT_TRUE(walking());
    EXPECT_EQ(in_window({"--load", snap, "--save", snap, "--frames", "2"}).wait(), 0);
    EXPECT_FALSE(walking());
}

TEST_F(Continuity, TheScriptedSamplesReplayAndRewindToTheSameHashOnOtherThreads) {
    for (const auto& [name, frames] : {std::pair("platformer", 1700), std::pair("shooter", 2000)}) {
        const std::string game = fs::path(ORRERY_SAMPLES) / name, script = game + "/win.json";
        const auto play = [&](Words options) {
            options.insert(options.begin(), {"run", game, "--headless", "--strict", "--data", at(name)});
            return invoke(options, builtins);
        };
        const Outcome first =
            play({"--input", script, "--frames", std::to_string(frames), "--threads", "1", "--record", tape});
        ASSERT_EQ(first.status, 0) << first.err;
        // The run has left a best score, which the replay must neither see nor write.
        const std::string store = std::string(name) + "/data.json";
        EXPECT_THAT(scratch.read(store), HasSubstr("best"));
        scratch.write(store, R"({"best": 1})");
        const Outcome second = play({"--replay", tape, "--threads", "4"});
        EXPECT_EQ(second.out, first.out) << second.err;
        EXPECT_EQ(scratch.read(store), R"({"best": 1})");

        App app;
        PlayerData::of(app.import(builtins)).set_folder(at(name));
        ASSERT_TRUE(load_game(app, game));
        Diagnostics problems;
        InputScript input = read_input_script(script, problems);
        Rewinder rewinder(app);
        app.world().set_threads(1);
        std::vector hashes{app.hash()};
        for (int frame = 0; frame < frames; ++frame) {
            input.play(app);
            app.world().progress();
            hashes.push_back(app.hash());
        }
        app.world().set_threads(4);
        for (const int frame : {0, 300, 40, frames}) {
            EXPECT_EQ(rewinder.go_to(frame).differs_from, std::nullopt) << name;
            EXPECT_EQ(app.hash(), hashes[frame]) << name << ' ' << frame;
        }
    }
}
