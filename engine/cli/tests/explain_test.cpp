#include "invoke.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/builtins.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/replay/explanation.hpp>
#include <orrery/scene.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/scene/player_data.hpp>

namespace orrery::explain_command {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ExplainCommand : public testing::Test {
protected:
    Outcome explain(std::vector<std::string> options) const {
        options.insert(options.begin(), {"explain", scene});
        return invoke(options, builtins);
    }
    std::string answer(std::vector<std::string> options) const {
        const Outcome outcome = explain(std::move(options));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }
    std::string refusal(std::vector<std::string> options) const {
        const Outcome outcome = explain(std::move(options));
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.out, "");
        return outcome.err;
    }

    Scratch scratch;
    std::string scene = scratch.write("main.scene", R"({"entities": [
        {"name": "Bell", "components": {"timer": {"duration": 9}}},
        {"name": "Spark", "components": {"transform": {}, "lifetime": {"remaining": 0.04}}},
        {"name": "Glow", "parent": "Spark", "components": {"transform": {}}},
        {"name": "Twin"}, {"name": "Twin"}, {"name": "Odd\u001b[2J"}]})");
};

TEST_F(ExplainCommand, NamesTheSystemAndTheFrame) {
    EXPECT_THAT(
        answer({"--frames", "7", "--entity", "Bell", "--component", "timer"}),
        AllOf(HasSubstr("changed in frame 7 by Timer\n"), testing::ContainsRegex("duration +9.0 +while loading")));
    EXPECT_THAT(answer({"--frames", "7", "--entity", "Glow"}),
                HasSubstr("despawned in frame 3 by a command of Decay, along with its ancestor Spark (entity 2)"));
    EXPECT_THAT(answer({"--frames", "7", "--entity", "Bell", "--component", "lifetime"}),
                HasSubstr("It has no lifetime"));
    EXPECT_THAT(answer({"--frames", "0", "--entity", "6"}), AllOf(HasSubstr("Odd"), Not(HasSubstr("\x1b"))));
}

TEST_F(ExplainCommand, SaysWhyASystemDidNotRunOrDidNotReachAnEntity) {
    EXPECT_THAT(answer({"--frames", "2", "--entity", "Spark", "--system", "Timer"}),
                HasSubstr("Timer did not reach Spark (entity 2) in frame 2: it has no timer."));
    EXPECT_THAT(answer({"--frames", "2", "--entity", "Bell", "--system", "Timer", "--disable", "Timer"}),
                HasSubstr("Timer matches Bell (entity 1), but was skipped in frame 2: it is disabled."));
    EXPECT_THAT(answer({"--frames", "9", "--system", "Decay"}),
                HasSubstr("no entity matched.\n  It last ran in frame 3."));
    EXPECT_THAT(answer({"--frames", "1", "--dt", "0.001", "--system", "Physics"}), HasSubstr("fixed step"));
}

TEST_F(ExplainCommand, ABadQuestionIsRefusedWithTheNearestName) {
    EXPECT_THAT(refusal({"--frames", "9", "--entity", "Sprak"}), HasSubstr("did you mean \"Spark\""));
    EXPECT_THAT(refusal({"--frames", "1", "--entity", "Bell", "--component", "timr"}), HasSubstr("mean \"timer\""));
    EXPECT_THAT(refusal({"--frames", "1", "--system", "Tiner"}), HasSubstr("mean \"Timer\""));
    EXPECT_THAT(refusal({"--frames", "1", "--entity", "Twin"}),
                AllOf(HasSubstr("2 entities"), HasSubstr("--entity 4")));
    EXPECT_THAT(refusal({"--frames", "1", "--entity", "99"}), HasSubstr("99"));
    EXPECT_THAT(refusal({"--frames", "1"}), HasSubstr("--entity"));
    EXPECT_THAT(refusal({"--entity", "Bell"}), HasSubstr("--frames"));
    EXPECT_THAT(refusal({"--frames", "1", "--entity", "Bell", "--dump", "-"}), HasSubstr("unknown option"));
}

TEST_F(ExplainCommand, NamesTheScriptThatAskedForAChange) {
    scratch.write("maker.lua", R"(
        function init(self)
            Entity.destroy(Entity.spawn({name = "Made"}))
        end)");
    scratch.write("quitter.js", R"(
        function init(self) { Entity.destroy(self); }
        function on_despawn(self) { Entity.spawn({name: "Ghost"}); })");
    scratch.write("idle.lua", "function init(self) end");
    scratch.write("main.scene", R"({"entities": [
        {"name": "Idle", "components": {"script": {"source_path": "idle.lua"}}},
        {"name": "Maker", "components": {"script": {"source_path": "maker.lua"}}},
        {"name": "Quitter", "components": {"script": {"source_path": "quitter.js"}}},
        {"name": "Last", "components": {"script": {"source_path": "idle.lua"}}}]})");
    EXPECT_THAT(answer({"--frames", "2", "--entity", "Made"}),
                AllOf(HasSubstr("spawned in frame 1 by maker.lua of Maker (entity 2), in Scripts"),
                      HasSubstr("despawned in frame 1 by maker.lua of Maker (entity 2), in Scripts")));
    EXPECT_THAT(answer({"--frames", "2", "--entity", "Quitter"}),
                HasSubstr("despawned in frame 1 by quitter.js of Quitter"));
    EXPECT_THAT(answer({"--frames", "2", "--entity", "Ghost"}), HasSubstr("spawned in frame 1 by quitter.js of "));
}

TEST_F(ExplainCommand, GoesOnFromASnapshotOrARecording) {
    const std::string saved = scratch.path / "saved.snap", recorded = scratch.path / "run.replay";
    ASSERT_EQ(
        invoke({"run", scene, "--headless", "--frames", "5", "--save", saved, "--record", recorded}, builtins).status,
        0);
    EXPECT_THAT(answer({"--load", saved, "--frames", "2", "--entity", "Bell", "--component", "timer"}),
                AllOf(HasSubstr("changed in frame 6 by Timer"), HasSubstr("before the restored snapshot of frame 5"),
                      Not(HasSubstr("loading"))));
    EXPECT_EQ(answer({"--replay", recorded, "--entity", "Glow"}), answer({"--frames", "5", "--entity", "Glow"}));
}

TEST_F(ExplainCommand, LeavesThePlayersDataAsItWas) {
    scratch.write("data/data.json", R"({"runs": 1})");
    scratch.write("count.lua", R"(function init(self)
        Game.save_data("runs", Game.load_data("runs") + 1)
        Transform.set_position(self, Game.load_data("runs"), 0)
    end)");
    scratch.write("main.scene",
                  R"({"entities": [{"components": {"transform": {}, "script": {"source_path": "count.lua"}}}]})");
    EXPECT_THAT(answer({"--frames", "1", "--entity", "1", "--data", scratch.path / "data"}),
                HasSubstr("-> [2.0, 0.0, 0.0]"));
    EXPECT_EQ(scratch.read("data/data.json"), R"({"runs": 1})");
}

/// Compares every value after every step, so it finds even a write that nothing marked.
class Witness final : FrameProbe {
public:
    Witness(App& app, const History& history) : FrameProbe(app.world()), app_(app), history_(history) {}

    int changes = 0;

private:
    void begin(const ProbeStep& /*step*/) override { look(nullptr); }
    void end(const ProbeStep& step, const Turn& /*turn*/) noexcept override { look(&step); }

    void look(const ProbeStep* step) {
        const World& world = app_.world();
        for (const Entity entity : world.entities()) {
            for (const ComponentId id : world.components_of(entity)) {
                const ComponentEntry* const entry = app_.catalog().find(id);
                if (!entry) continue;
                const std::uint64_t hash = reflect::hash(*entry->type, world.read_by_id(entity, id));
                if (std::exchange(hashes_[{entity, id}], hash) == hash || !step) continue;
                ++changes;
                const Cause cause = history_.of_entity(entity)->find(entry->key)->changes.front().cause;
                EXPECT_EQ(step->kind == ProbeStep::Kind::Part ? cause.part : cause.name, step->name) << entry->key;
                EXPECT_EQ(cause.frame, world.time().frame) << entry->key << " in " << step->name;
            }
        }
    }

    App& app_;
    const History& history_;
    std::map<std::pair<Entity, ComponentId>, std::uint64_t> hashes_;
};

TEST(WholeGames, KeepTheirHashUnderAHistoryWhichMissesNoChange) {
    const std::filesystem::path root = std::filesystem::path(ORRERY_DOCS).parent_path();
    for (const auto& [game, keys] : {std::pair("examples/playground", "examples/playground/tour.json"),
                                     std::pair("examples/gallery/motion.scene", "examples/playground/tour.json"),
                                     std::pair("samples/platformer", "samples/platformer/win.json")}) {
        SCOPED_TRACE(game);
        const auto play = [&](unsigned threads, bool watched) {
            const Scratch data;
            App app;
            app.import(builtins).world().set_threads(threads);
            PlayerData::of(app).set_folder(data.path);
            std::optional<History> history;
            if (watched) history.emplace(app);
            Diagnostics problems;
            InputScript script = read_input_script(root / keys, problems);
            EXPECT_TRUE(load_game(app, root / game));
            std::optional<Witness> witness;
            int witnessed = 0;
            run_headless(app, {.frames = 240, .keep_going = [&](std::uint64_t done) {
                                   if (witness) witnessed += witness->changes;
                                   witness.reset();
                                   if (watched && threads == 1 && done % 40 == 0) witness.emplace(app, *history);
                                   script.play(app);
                                   return true;
                               }});
            EXPECT_EQ(witnessed > 10, watched && threads == 1);
            return app.hash();
        };
        const std::uint64_t plain = play(2, false);
        EXPECT_EQ(play(1, true), plain);
        EXPECT_EQ(play(4, true), plain);
    }
}

} // namespace
} // namespace orrery::explain_command
