#include "game.hpp"
#include "scratch.hpp"

#include <cmath>

using namespace orrery;
using reflect::Value;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

const std::string rich_scene = R"({"editor": {"zoom": 2.50}, "version": 2, "name": "Zoë \"船\"\n", "entities": [
    {"id": "a-1", "name": "Twin", "components": {"banner": {"z": [1, {"b": null, "a": 18446744073709551615}]},
        "patrol": {"leader": {"index": 2}, "route": [{"wait": 3, "at": [1, 2], "guard": "Solo"}], "mood": "calm"},
        "timer": {"colour": "red", "duration": 0.1, "repeat": true}, "transform": {"rotation": 0.3}}},
    {"name": "Solo", "parent": "Twin", "parent_index": 2, "locked": true,
     "components": {"transform": {"rotation_degrees": [10, 20, 30], "position": [-0.0, 0.1]}, "lifetime": {"remaining": 7}}},
    {"name": "Twin", "components": {"velocity": {"x": 0.3, "gravity": 9.8}, "transform": {}, "tags": ["x"]}},
    {"parent_index": 4}, {}]})";

std::string dump_after_saving(const Game& game) {
    const SaveResult saved = save_scene(game.app);
    EXPECT_THAT(lines(saved.diagnostics), IsEmpty());
    Game again;
    EXPECT_TRUE(again.load(saved.text));
    EXPECT_EQ(save_scene(again.app).text, saved.text);
    return dump(again.app);
}

} // namespace

TEST(Save, LoadingWhatWasSavedGivesTheSameDump) {
    Game game;
    ASSERT_TRUE(game.load(rich_scene));
    EXPECT_EQ(dump_after_saving(game), dump(game.app));
}

TEST(Save, UnknownKeysAreKeptAtEveryLevel) {
    Game game;
    ASSERT_TRUE(game.load(rich_scene));
    game.world.progress();
    const Value saved = parse(save_scene(game.app).text), dumped = parse(dump(game.app));
    EXPECT_EQ(saved["editor"]["zoom"], 2.5);
    EXPECT_EQ(dumped["resources"]["scene"]["editor"]["zoom"], 2.5);
    EXPECT_EQ(saved["entities"].items()[0]["id"], "a-1");
    EXPECT_EQ(dumped["entities"].items()[0]["id (kept)"], "a-1");
    for (const Value& root : {saved, dumped}) {
        const Value& components = root["entities"].items()[0]["components"];
        EXPECT_EQ(to_json(components["banner"], 0), R"({"z": [1, {"b": null, "a": 18446744073709551615}]})");
        EXPECT_EQ(components["timer"]["colour"], "red");
        EXPECT_EQ(components["patrol"]["route"].items()[0]["wait"], 3);
        EXPECT_EQ(root["entities"].items()[1]["locked"], true);
    }
}

TEST(Save, AComponentThatWasRemovedTakesItsUnknownFieldsWithIt) {
    Game game;
    const LoadResult loaded = game.load(rich_scene);
    game.world.remove<Timer>(loaded.entities.at(0));
    EXPECT_THAT(save_scene(game.app).text, testing::Not(HasSubstr("colour")));
}

TEST(Save, AGameSavedMidwayGoesOnAsIfItHadNotBeen) {
    Game game, resumed;
    ASSERT_TRUE(game.load(rich_scene));
    run_headless(game.app, {.frames = 36});
    ASSERT_TRUE(resumed.load(save_scene(game.app).text));
    EXPECT_TRUE(resumed.world.get<Timer>(resumed.world.find("Twin")).finished);
    for (Game* each : {&game, &resumed}) run_headless(each->app, {.frames = 101});
    EXPECT_EQ(save_scene(resumed.app).text, save_scene(game.app).text);
}

TEST(Save, AReferenceToTheDeadIsSavedAsNobody) {
    Game game;
    const Entity gone = game.world.spawn(Name{"Gone"});
    game.world.spawn(Patrol{.leader = gone});
    game.world.despawn(gone);
    game.world.spawn(Name{"Heir"});
    EXPECT_THAT(save_scene(game.app).text, HasSubstr(R"("leader": null)"));
}

TEST(Save, AValueThatWouldNotLoadIsRefusedAndTheOldFileStays) {
    const Scratch scratch;
    const auto file = scratch.write("main.scene", "old");
    Game game;
    const Entity comet = game.world.spawn(Name{"Comet"}, Velocity{.y = INFINITY});
    EXPECT_THAT(lines(save_scene(game.app, file).diagnostics),
                ElementsAre(HasSubstr(R"(main.scene: error: entity "Comet", velocity.y: expected a finite number)")));
    EXPECT_EQ(scratch.read("main.scene"), "old");
    EXPECT_THAT(dump(game.app), HasSubstr(R"("y": "Infinity")"));

    game.world.set(comet, Velocity{});
    EXPECT_TRUE(save_scene(game.app, file));
    EXPECT_THAT(scratch.read("main.scene"), HasSubstr("Comet"));
}

TEST(Save, AComponentThatIsNotRegisteredIsNamed) {
    struct Secret {
        int value = 0;
    };
    Game game;
    game.world.spawn_batch(2, Secret{});
    const SaveResult saved = save_scene(game.app);
    EXPECT_TRUE(saved);
    EXPECT_THAT(lines(saved.diagnostics), ElementsAre(HasSubstr("Secret\" is not saved")));
}

TEST(Dump, ShowsComputedFieldsAndParentsButNoHiddenState) {
    Game game;
    ASSERT_TRUE(game.load(rich_scene));
    game.world.progress();
    const Value solo = parse(dump(game.app))["entities"].items()[1];
    EXPECT_EQ(solo["id"], game.world.find("Solo").bits());
    EXPECT_EQ(solo["parent"], "Twin");
    EXPECT_EQ(to_json(solo["components"]["transform"]["rotation_degrees"]), "[10.0, 20.0, 30.0]");
    EXPECT_EQ(solo["components"]["world_transform"]["matrix"].items().size(), 16U);
    EXPECT_EQ(to_json(solo["components"]["lifetime"], 0), R"({"remaining": 6.983333, "on_expire": "Despawn"})");
}

TEST(RealScenes, KeepTheirUnknownComponentsAndTheirDumpThroughASave) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(data) / "scenes")) {
        if (entry.path().extension() != ".scene") continue;
        SCOPED_TRACE(entry.path());
        ++count;
        Game game;
        ASSERT_TRUE(load_scene(game.app, entry.path()));
        EXPECT_EQ(dump_after_saving(game), dump(game.app));

        const Value written = parse(read_file(entry.path()).value()), saved = parse(save_scene(game.app).text);
        for (std::size_t i = 0; i < written["entities"].items().size(); ++i) {
            for (const auto& [key, value] : written["entities"].items()[i]["components"].members()) {
                if (game.app.catalog().find(key)) continue;
                EXPECT_EQ(saved["entities"].items().at(i)["components"][key], value) << key;
            }
        }
    }
    EXPECT_GT(count, 0);
}
