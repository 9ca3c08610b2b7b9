#include "game.hpp"
#include "scratch.hpp"

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

constexpr std::string_view one_entity = R"({"entities": [{"name": "A"}]})";

} // namespace

TEST(Project, AFolderLoadsItsDefaultSceneAndSettings) {
    const Scratch scratch;
    scratch.write("project.jengine", R"({"default_scene": "levels\\one.scene", "settings": {"height": 600}})");
    scratch.write("assets/levels/one.scene", one_entity);
    for (const auto& path : {scratch.path, scratch.path / "project.jengine"}) {
        Game game;
        EXPECT_THAT(lines(load_game(game.app, path).diagnostics), IsEmpty());
        EXPECT_TRUE(game.world.find("A"));
        EXPECT_EQ(game.world.resource<Project>().settings.height, 600);
        EXPECT_EQ(game.world.resource<Project>().settings.width, 1280);
    }
}

TEST(Project, ASceneBelongsToTheNearestProjectAboveIt) {
    const Scratch scratch;
    scratch.write("project.json", R"({"name": "Outer"})");
    scratch.write("inner/project.json", R"({"name": "Inner"})");
    Game game;
    ASSERT_TRUE(load_game(game.app, scratch.write("inner/a/b/c.scene", one_entity)));
    EXPECT_EQ(game.world.resource<Project>().name, "Inner");
}

TEST(Project, WhatIsMissingIsNamed) {
    const Scratch scratch;
    Game game;
    EXPECT_THAT(lines(load_game(game.app, scratch.path).diagnostics), ElementsAre(HasSubstr("has no project.json")));
    EXPECT_THAT(lines(load_game(game.app, scratch.path / "x.scene").diagnostics), ElementsAre(HasSubstr("x.scene")));
    scratch.write("project.json", R"({"default_scene": "gone.scene"})");
    EXPECT_THAT(lines(load_game(game.app, scratch.path).diagnostics), ElementsAre(HasSubstr("no file \"gone.scene\"")));
}

TEST(Project, AFaultInEitherFileChangesNothing) {
    const Scratch scratch;
    Game game;
    const std::string before = dump(game.app);
    scratch.write("project.json", R"({"settings": {"width": 0}})");
    scratch.write("main.scene", one_entity);
    EXPECT_THAT(
        lines(load_game(game.app, scratch.path).diagnostics),
        ElementsAre(HasSubstr("project.json:1:24: error: settings.width: expected a whole number from 1 to 16384")));
    scratch.write("project.json", R"({"nmae": ""})");
    EXPECT_FALSE(load_game(game.app, scratch.path, {.strict = true}));
    scratch.write("main.scene", "{");
    EXPECT_FALSE(load_game(game.app, scratch.path));
    EXPECT_EQ(dump(game.app), before);
}

TEST(Project, UnknownKeysAreKeptWithAWarning) {
    const Scratch scratch;
    scratch.write("project.json", R"({"settings": {"physics": {"backend": "none"}, "input_actions": [{"pad": 1}]},
        "component_definitions": [{"name": "Fuel"}], "packages": [], "file": "mine"})");
    scratch.write("main.scene", one_entity);
    Game game, again;
    const LoadResult loaded = load_game(game.app, scratch.path);
    EXPECT_THAT(lines(loaded.diagnostics), ElementsAre(HasSubstr("backend"), HasSubstr("pad"), HasSubstr("\"file\"")));
    ASSERT_TRUE(save_project(game.world.resource<Project>(), scratch.path / "project.json"));
    for (const auto& project : {parse(scratch.read("project.json")), parse(dump(game.app))["resources"]["project"]}) {
        EXPECT_EQ(project["settings"]["physics"]["backend"], "none");
        EXPECT_EQ(project["settings"]["input_actions"].items().at(0)["pad"], 1);
        EXPECT_EQ(project["component_definitions"].items().at(0)["name"], "Fuel");
        EXPECT_EQ(project["file"], "mine");
    }
    ASSERT_TRUE(load_game(again.app, scratch.path));
    EXPECT_EQ(dump(again.app), dump(game.app));
}

TEST(Project, ANullIsNoKeyAndTwoActionsCannotBothLackAName) {
    const Scratch scratch;
    Diagnostics problems;
    read_project(scratch.write("project.json", R"({"settings": {"input_actions": [{"keys": [null]}, {}]}})"), problems);
    EXPECT_THAT(lines(problems),
                ElementsAre(HasSubstr(R"(:1:43: error: settings.input_actions[0].keys[0]: there is no key "")"),
                            HasSubstr(R"(:1:51: error: settings.input_actions[1].name: there is already an action)")));
}

TEST(Project, OneThatWouldNotLoadIsNotSaved) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("project.json", "{}");
    const auto refusal = [&](const Project& project) {
        return save_project(project, file).error_or(Diagnostic()).message;
    };
    Project keys, twins;
    keys.settings.input_actions.push_back({"jump", {"Spcae"}});
    twins.component_definitions.assign(2, {.name = "Fuel"});
    EXPECT_THAT(refusal(keys), HasSubstr(R"(settings.input_actions[0].keys[0]: there is no key "Spcae")"));
    EXPECT_THAT(refusal(twins), HasSubstr(R"(there is already a component "Fuel")"));
    EXPECT_EQ(scratch.read("project.json"), "{}");
}

TEST(Project, CheckCoversEachOfItsScenesOnceButNoOtherProjects) {
    const Scratch scratch;
    scratch.write("project.json", R"({"name": 1})");
    for (const char* name : {"main.scene", "levels/two.scene", ".git/old.scene", "other/main.scene"})
        scratch.write(name, "[]");
    scratch.write("other/project.json", "{}");
    Game game;
    EXPECT_THAT(lines(check_game(game.app, scratch.path)),
                ElementsAre(HasSubstr("project.json"), HasSubstr("main.scene"), HasSubstr("two.scene")));
}
