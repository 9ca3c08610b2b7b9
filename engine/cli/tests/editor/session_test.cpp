// The editor from outside, as a user works it.
#include "driven_editor.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace {

using nlohmann::json;

class EditorWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!TestDisplay::available()) GTEST_SKIP() << "Xvfb and xdotool are not installed";
    }

    /// The components of the only entity, after the program has run the game for so many frames.
    json run(int frames) {
        Child program({ORRERY_PROGRAM, "run", game.string(), "--headless", "--frames", std::to_string(frames), "--dump",
                       (folder.path / "dump.json").string()});
        EXPECT_EQ(program.wait(), 0) << program.output();
        const json entities = json::parse(folder.read("dump.json"))["entities"];
        EXPECT_EQ(entities.size(), 1U);
        EXPECT_EQ(entities.at(0)["name"], "Hero");
        return entities.at(0)["components"];
    }

    Scratch folder;
    std::filesystem::path game = folder.path / "game";
};

void add_component(DrivenEditor& editor, const std::string& key) {
    editor.click("inspector/add");
    editor.type(key);
    editor.click("add/" + key);
}

TEST_F(EditorWindow, AGameIsBuiltSavedPlayedSteppedAndRewoundAndThenRunsWithItsValues) {
    DrivenEditor editor(game);
    editor.click("tab/Project");
    editor.click("project/definitions");
    editor.click("project/add");
    editor.fill("definition/0/name", "Fuel");
    editor.click("definition/0/add");
    editor.fill("definition/0/0/name", "litres");

    editor.click("tree/add");
    editor.click("menu/Entity");
    editor.fill("inspector/name", "Hero");
    add_component(editor, "Fuel");
    editor.fill("field/Fuel.litres", "42.5");
    add_component(editor, "velocity");
    editor.fill("field/velocity.x", "60");
    editor.fill("field/velocity.x", "120");
    editor.press("ctrl+z");
    editor.press("ctrl+s");
    EXPECT_EQ(run(0)["velocity"]["x"], 60);
    editor.press("ctrl+y");
    add_component(editor, "sprite");
    editor.press("ctrl+s");
    const std::string saved = folder.read("game/main.scene");

    editor.click("play");
    ASSERT_TRUE(eventually([&] { return std::stoi('0' + editor.shown_after("play/after/")) >= 3; }));
    editor.click("pause");
    const int paused = std::stoi(editor.shown_after("play/after/"));
    editor.click("tab/Stepper");
    editor.click("stepper/frame");
    EXPECT_EQ(editor.shown_after("play/after/"), std::to_string(paused + 1));
    EXPECT_TRUE(editor.shows("stepper/sheet/transform"));
    editor.click("tab/Console");
    editor.press("F10");
    EXPECT_TRUE(editor.shows("stepper/frame")) << "a first step into a frame brings the Stepper forward";
    EXPECT_EQ(editor.shown_after("play/inside/"), std::to_string(paused + 2));

    editor.click("stepper/time", 0);
    EXPECT_EQ(editor.shown_after("play/after/"), "0");
    editor.press("F11");
    EXPECT_EQ(editor.shown_after("play/inside/"), "1");
    EXPECT_EQ(editor.shown_after("stepper/at/"), "Movement");
    EXPECT_TRUE(editor.shows("stepper/rows/1/changed/1"));
    editor.press("F9");
    editor.right_click("field/transform.position/title");
    EXPECT_EQ(editor.shown_after("last_writer/"), "Changed in frame 1 by Movement");
    editor.click("menu/Go to That Moment");
    EXPECT_EQ(editor.shown_after("stepper/at/"), "Movement");

    editor.click("tab/Query");
    editor.click("query/text");
    editor.type("[in] velocity, Fuel, !parent");
    EXPECT_TRUE(editor.shows("query/match/Hero"));

    // An edit of the running game is gone with it.
    editor.click("step_frame");
    editor.fill("inspector/name", "Ghost");
    EXPECT_TRUE(editor.shows("query/match/Ghost"));
    editor.click("stop");
    EXPECT_FALSE(editor.shows("play/paused"));
    EXPECT_TRUE(editor.shows("tree/Hero"));
    editor.close();
    EXPECT_EQ(editor.program().status(), 0) << editor.program().output();
    EXPECT_EQ(folder.read("game/main.scene"), saved);

    const json hero = run(30);
    EXPECT_EQ(hero["Fuel"]["litres"], 42.5);
    EXPECT_TRUE(hero.contains("sprite"));
    EXPECT_NEAR(hero["transform"]["position"][0].get<double>(), 60, 0.01);
}

} // namespace
