#include "invoke.hpp"
#include "run/chrome_trace.hpp"
#include "run/progress.hpp"

#include <orrery/app/log.hpp>
#include <orrery/builtins.hpp>

#include <nlohmann/json.hpp>

#include <csignal>
#include <ranges>
#include <set>

using namespace orrery;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

namespace {

class RunCommand : public testing::Test {
protected:
    Outcome run(std::vector<std::string> options, Module game = gameplay) const {
        options.insert(options.begin(), {"run", scene, "--headless"});
        return invoke(options, game);
    }
    std::string at(const char* name) const { return scratch.path / name; }

    Scratch scratch;
    std::string scene = scratch.write("main.scene", R"({"entities": [{"name": "Shot", "components":
        {"transform": {}, "velocity": {"x": 8, "gravity": 16}, "timer": {"duration": 9}}}]})");
};

struct Fuel {
    float litres = 0;
};

template <int Signal>
void signal_in_frame_five(App& app) {
    app.system("Signal", [](World& world) {
        if (world.time().frame == 5) std::raise(Signal);
    });
}

/// None without ORRERY_TEST_DATA.
std::vector<std::string> real_scenes() {
    std::vector<std::string> scenes;
    if (const char* const data = std::getenv("ORRERY_TEST_DATA"))
        for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(data) / "scenes"))
            if (entry.path().extension() == ".scene") scenes.push_back(entry.path());
    return scenes;
}

} // namespace

TEST_F(RunCommand, StepsTheSceneAndDumpsIt) {
    const Outcome outcome = run({"--frames", "4", "--dt", "0.25", "--dump", "-"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    const json state = json::parse(outcome.out);
    EXPECT_EQ(state["frame"], 4);
    EXPECT_EQ(state["time"], 1.0);
    EXPECT_EQ(state["entities"][0]["components"]["transform"]["position"], json({8, -10, 0}));
    EXPECT_EQ(run({"--frames", "4", "--dt", "0.25"}).out,
              "4 frames, 1 s, 1 entity, hash " + state["hash"].get<std::string>() + "\n");
}

TEST_F(RunCommand, TheSeedIsPartOfTheHashAndDisabledSystemsAreNot) {
    const std::string plain = run({"--frames", "0"}).out;
    EXPECT_NE(run({"--frames", "0", "--seed", "1"}).out, plain);
    EXPECT_EQ(run({"--frames", "0", "--disable", "Timer"}).out, plain);
}

TEST_F(RunCommand, SystemsCanBeDisabled) {
    const Outcome outcome = invoke(
        {"run", "--disable", "Timer", "--disable", "Movement", scene, "--headless", "--frames", "3", "--dump", "-"});
    const json components = json::parse(outcome.out)["entities"][0]["components"];
    EXPECT_EQ(components["timer"]["elapsed"], 0);
    EXPECT_EQ(components["velocity"]["y"], 0);
}

TEST_F(RunCommand, BadUsageNamesItsCauseWithStatusTwo) {
    const std::pair<std::vector<std::string>, const char*> cases[] = {
        {{"--frames", "-1"}, "--frames: expected a whole number"},
        {{"--frames", "1.5"}, "--frames: expected a whole number"},
        {{"--frames", "99999999999999999999"}, "--frames"},
        {{"--frames"}, "--frames"},
        {{"--dt", "nan"}, "--dt: expected seconds"},
        {{"--dt", "-1"}, "--dt: expected seconds"},
        {{"--dt", "0,5"}, "--dt: expected seconds"},
        {{"--threads", "0"}, "--threads"},
        {{"--threads", "257"}, "limit of 256"},
        {{"--disable", "signl"}, "did you mean \"Signal\""},
        {{"--frame", "1"}, "unknown option \"--frame\" (did you mean \"--frames\"?)"},
        {{"--dump", ""}, "empty"},
        {{"--dump", "-", "--trace", "-"}, "the same file"},
        {{"--dump", at("x"), "--trace", at("./x")}, "the same file"},
        {{"--dump", scene}, "would replace a file of the game"},
    };
    for (const auto& [options, message] : cases) {
        const Outcome outcome = run(options, signal_in_frame_five<SIGINT>);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_THAT(invoke({"run", scene}).err, HasSubstr("--headless"));
    EXPECT_THAT(invoke({"chek"}).err, HasSubstr("did you mean \"check\""));
    EXPECT_EQ(invoke({}).status, 2);
}

TEST_F(RunCommand, NoOptionTakesTheNextFlagAsItsValue) {
    for (const std::string command : {"run", "serve"}) {
        std::vector<std::string> options{"--frames", "--dt", "--threads", "--seed", "--disable", "--dump", "--trace"};
        if (command == "serve") options.insert(options.end(), {"--rate", "--status"});
        for (const std::string& option : options) {
            for (const char* flag : {"--strict", "--stirct", "--seed=1", "-h", "--"}) {
                const Outcome outcome =
                    invoke({command, scene, "--headless", option, flag}, signal_in_frame_five<SIGINT>);
                EXPECT_EQ(outcome.status, 2) << option << ' ' << flag;
                EXPECT_THAT(outcome.err, HasSubstr(option + ": expected a value, found the option \"" + flag));
            }
            const Outcome empty =
                invoke({command, scene, "--headless", option + '=', "--strict"}, signal_in_frame_five<SIGINT>);
            EXPECT_EQ(empty.status, 2) << option;
            EXPECT_THAT(empty.err, HasSubstr(option + ": the value is empty"));
        }
    }
}

TEST_F(RunCommand, AValueMayStartWithADashAfterAnEqualsSignOrAsANumber) {
    const Module game = [](App& app) {
        app.import(gameplay);
        app.system("--odd", [](World&) { ADD_FAILURE(); });
        app.system("-1", [](World&) { ADD_FAILURE(); });
    };
    EXPECT_EQ(run({"--frames", "1", "--disable=--odd", "--disable", "-1", "--strict"}, game).status, 0);
}

TEST_F(RunCommand, HelpAndVersionAreResults) {
    EXPECT_EQ(invoke({"--version"}).out, "orrery 1.2.3\n");
    const Outcome help = invoke({"run", "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("--threads"));
}

TEST_F(RunCommand, AnUnwritableOutputIsFoundBeforeTheFirstFrame) {
    const Outcome outcome = run({"--frames", "1", "--dump", at("absent/dump.json")},
                                [](App& app) { app.system("Never", [](World&) { ADD_FAILURE(); }); });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("absent/dump.json: error: cannot write it"));
}

TEST_F(RunCommand, AFailedWriteIsAFailedRun) {
    EXPECT_EQ(run({"--frames", "1", "--dump", "/dev/full"}).status, 1);
    std::ofstream full("/dev/full");
    std::ostringstream err;
    const std::string arguments[] = {"systems"};
    EXPECT_EQ(cli::execute({"orrery", "1", gameplay}, arguments, {full, err}), 1);
    EXPECT_THAT(err.str(), HasSubstr("standard output"));
}

TEST_F(RunCommand, ASignalEndsAnEndlessRunCleanly) {
    for (const Module game : {signal_in_frame_five<SIGINT>, signal_in_frame_five<SIGTERM>}) {
        std::filesystem::remove(at("dump.json"));
        EXPECT_EQ(run({"--dump", at("dump.json")}, game).status, 0);
        EXPECT_EQ(json::parse(scratch.read("dump.json"))["frame"], 5);
    }
}

TEST_F(RunCommand, ARunThatIsCutShortSaysSo) {
    const Outcome outcome = run({"--frames", "9", "--dump", "-"}, signal_in_frame_five<SIGINT>);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("stopped after 5 of 9 frames"));
    EXPECT_EQ(json::parse(outcome.out)["frame"], 5);
}

TEST_F(RunCommand, ASystemThatThrowsIsNamedAndTheStateIsStillDumped) {
    const Outcome outcome = run({"--frames", "9", "--dump", "-"}, [](App& app) {
        app.system("Faulty", [](Res<const Time> time) {
            if (time->frame == 3) throw std::runtime_error("no fuel");
        });
    });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("frame 3"), HasSubstr("Faulty"), HasSubstr("no fuel")));
    EXPECT_EQ(json::parse(outcome.out)["frame"], 3);
}

TEST_F(RunCommand, StrictFailsOnAWarningOfTheLoadOrOfASystem) {
    const Module grumbler = [](App& app) {
        app.import(gameplay).system("Grumble", [](World&) { log::warning("low on {}", "fuel"); });
    };
    EXPECT_EQ(run({"--frames", "1"}, grumbler).status, 0);
    const Outcome strict = run({"--frames", "1", "--strict"}, grumbler);
    EXPECT_EQ(strict.status, 1);
    EXPECT_EQ(strict.err, "warning: low on fuel\n");

    scratch.write("main.scene", R"({"entities": [{"components": {"velocty": {}}}]})");
    EXPECT_EQ(run({"--frames", "1"}).status, 0);
    EXPECT_EQ(run({"--frames", "1", "--strict"}).status, 1);
}

TEST_F(RunCommand, TheTraceHasASpanForEachSystemInEachFrame) {
    ASSERT_EQ(run({"--frames", "2", "--trace", at("trace.json")}).status, 0);
    const json trace = json::parse(scratch.read("trace.json"));
    std::vector<int> frames;
    for (const json& event : trace["traceEvents"])
        if (event["name"] == "Timer" && event["ph"] == "X" && event["dur"] >= 0)
            frames.push_back(event["args"]["frame"]);
    EXPECT_THAT(frames, testing::ElementsAre(1, 2));
}

TEST_F(RunCommand, FusedSystemsShareASpanAndKeepTheirNames) {
    const Outcome outcome = run({"--frames", "1", "--threads", "1", "--trace", "-"}, [](App& app) {
        app.world().set_grain(0);
        app.world().spawn_batch(1000, Fuel{});
        app.system("Fill + Top", [](Fuel& fuel) { fuel.litres += 2; }).multi_threaded();
        app.system("Burn", [](Fuel& fuel) { fuel.litres -= 1; }).multi_threaded();
        app.system("Leak + Drip", [](Fuel& fuel) { fuel.litres /= 2; }).multi_threaded();
    });
    const json trace = json::parse(outcome.out);
    std::set<std::string> spans, marks;
    for (const json& event : trace["traceEvents"]) {
        if (event["ph"] == "X" && event["args"]["fused"] == true) spans.insert(event["name"]);
        if (event["ph"] == "i") marks.insert(event["name"]);
    }
    EXPECT_THAT(spans, testing::ElementsAre("Fill + Top + Burn + Leak + Drip"));
    EXPECT_THAT(marks, testing::ElementsAre("Burn", "Fill + Top", "Leak + Drip"));
}

TEST(Progress, ShowsOnlyOnATerminalInALongRunAndCleansUp) {
    const auto shown = [](bool terminal, std::chrono::milliseconds after) {
        std::ostringstream out, err;
        const cli::Console console{out, err, terminal};
        const cli::Progress::Clock::time_point start;
        cli::Progress progress(console, 1000);
        progress.start(start);
        progress.update(200, start + after);
        progress.finish();
        return err.str();
    };
    using std::chrono::milliseconds;
    EXPECT_EQ(shown(true, milliseconds(2000)), "\rframe 200 of 1000, 100 a second, 8 s left\x1b[K\r\x1b[K");
    EXPECT_EQ(shown(true, milliseconds(100)), "");
    EXPECT_EQ(shown(false, milliseconds(2000)), "");
}

TEST(ChromeTrace, StopsGrowingAtItsLimit) {
    cli::ChromeTrace trace;
    for (std::size_t i = 0; i < cli::ChromeTrace::max_spans + 3; ++i) trace.record({"Timer", "OnUpdate"});
    EXPECT_EQ(trace.dropped(), 3U);
}

TEST_F(RunCommand, CheckListsEveryProblemWhereARunShowsTheFirst) {
    EXPECT_EQ(invoke({"check", scene}).out, "0 errors, 0 warnings\n");
    std::string text = R"({"notes": 1, "entities": [)";
    for (int i = 0; i < 150; ++i) text += R"({"components": {"velocity": {"x": "fast"}}},)";
    scratch.write("main.scene", text + "]}");
    const Outcome checked = invoke({"check", scene});
    EXPECT_EQ(checked.status, 1);
    EXPECT_EQ(checked.out, "150 errors, 1 warning\n");
    EXPECT_EQ(std::ranges::count(checked.err, '\n'), 151);
    EXPECT_THAT(run({"--frames", "1"}).err, HasSubstr("and 50 more"));
}

TEST_F(RunCommand, CheckPassesOverWhatIsOnlyLoggedWhileLoading) {
    const auto chatty = [](App& app) {
        app.import(gameplay).run_after_load(app.system("Greet", [] { log::info(""); }).main_thread());
    };
    const Outcome checked = invoke({"check", scene}, chatty);
    EXPECT_EQ(checked.err, "");
    EXPECT_EQ(checked.out, "0 errors, 0 warnings\n");
}

TEST(RealScenes, LoadWholeAndRun) {
    if (real_scenes().empty()) GTEST_SKIP() << "ORRERY_TEST_DATA has no scenes";
    for (const std::string& scene : real_scenes()) {
        SCOPED_TRACE(scene);
        const json written = json::parse(std::ifstream(scene))["entities"];
        const json loaded = json::parse(invoke({"run", scene, "--headless", "--frames", "0", "--dump", "-"}).out);
        ASSERT_EQ(loaded["entities"].size(), written.size());
        for (std::size_t i = 0; i < written.size(); ++i) {
            EXPECT_EQ(loaded["entities"][i]["name"], written[i]["name"]);
            for (const auto& [key, value] : written[i]["components"].items())
                EXPECT_TRUE(loaded["entities"][i]["components"].contains(key)) << key;
        }
        EXPECT_THAT(invoke({"run", scene, "--headless", "--frames", "120"}).out, HasSubstr("120 frames"));
    }
}

TEST(RealScenes, RunOnTheBuiltInsAndWarnOnlyOfComponentsThatTheEngineLacks) {
    if (real_scenes().empty()) GTEST_SKIP() << "ORRERY_TEST_DATA has no scenes";
    std::set<std::string> unknown;
    for (const std::string& scene : real_scenes()) {
        const Outcome outcome = invoke({"run", scene, "--headless", "--frames", "30"}, builtins);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        constexpr std::string_view mark = "unknown component \"";
        for (const auto part : std::views::split(outcome.err, mark) | std::views::drop(1))
            unknown.emplace(part.begin(), std::ranges::find(part, '"'));
    }
    EXPECT_THAT(unknown, testing::Contains("BunnySpawner"));
    EXPECT_THAT(unknown, testing::IsSubsetOf({"BunnySpawner", "mesh", "time_scale", "trail", "script"}));
}
