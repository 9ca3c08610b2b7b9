#include "desk.hpp"

namespace orrery::editor {
namespace {

using testing::HasSubstr;
using testing::Not;

class Files : public Desk {
protected:
    void open_and_edit() {
        open(two_squares);
        click("tree/Low");
        press(ImGuiKey_Delete);
        ASSERT_EQ(shell->title(), "main.scene* - Orrery");
    }
    void choose(const std::string& name) {
        type(name);
        press(ImGuiKey_Enter);
    }
};

TEST_F(Files, LeavingAsksAboutUnsavedWork) {
    open_and_edit();
    press(ImGuiKey_Q, ImGuiMod_Ctrl);
    press(ImGuiKey_Escape);
    EXPECT_FALSE(shell->finished());
    EXPECT_FALSE(marks.contains("dialog/Save"));
    press(ImGuiKey_S, ImGuiMod_Ctrl);
    EXPECT_FALSE(shell->finished()) << "the quitting that was cancelled must not wait for the next save";

    press(ImGuiKey_Z, ImGuiMod_Ctrl);
    shell->ask_to_quit();
    settle();
    click("dialog/Save");
    EXPECT_TRUE(shell->finished());
    EXPECT_THAT(folder.read("main.scene"), HasSubstr("Low"));
}

TEST_F(Files, WorkThatWasDiscardedIsNotOfferedAgainButWorkThatWasCutShortIs) {
    open_and_edit();
    press(ImGuiKey_Q, ImGuiMod_Ctrl);
    click("dialog/Discard");
    ASSERT_TRUE(shell->finished());
    open_file(folder.path / "main.scene");
    EXPECT_FALSE(marks.contains("dialog/Restore"));

    click("tree/High");
    press(ImGuiKey_Delete);
    open_file(folder.path / "main.scene");
    shell->ask_to_quit();
    settle();
    EXPECT_TRUE(shell->finished());
    open_file(folder.path / "main.scene");
    click("dialog/Restore");
    EXPECT_FALSE(context->app().world().find("High"));
    EXPECT_THAT(folder.read("main.scene"), HasSubstr("High"));
}

TEST_F(Files, ASaveThatFailsKeepsTheEditorOpenAndOffersAnotherPlace) {
    open_file({});
    click("menubar/Add");
    click("menu/Entity");
    press(ImGuiKey_Q, ImGuiMod_Ctrl);
    click("dialog/Save");
    choose((folder.write("plain", "") / "level").string());
    EXPECT_FALSE(shell->finished());
    click("dialog/Save as");
    choose((folder.path / "100% ##new").string());
    EXPECT_TRUE(shell->finished());
    EXPECT_THAT(folder.read("100% ##new.scene"), HasSubstr("Entity"));
}

TEST_F(Files, AnotherFileIsReplacedOnlyAtTheSecondAsking) {
    folder.write("other.scene", "theirs");
    open_and_edit();
    click("menubar/File");
    click("menu/Save As");
    choose("other");
    EXPECT_EQ(folder.read("other.scene"), "theirs");
    click("dialog/Replace");
    EXPECT_THAT(folder.read("other.scene"), HasSubstr("High"));
    EXPECT_EQ(shell->title(), "other.scene - Orrery");
}

TEST_F(Files, WhatAnotherProgramWroteIsNotSavedOverUnasked) {
    open_and_edit();
    folder.write("main.scene", "theirs");
    press(ImGuiKey_S, ImGuiMod_Ctrl);
    EXPECT_EQ(folder.read("main.scene"), "theirs");
    click("dialog/Overwrite");
    EXPECT_THAT(folder.read("main.scene"), HasSubstr("High"));
}

TEST_F(Files, SavingTakesTheTextThatIsStillBeingTyped) {
    open(two_squares);
    click("tree/Low");
    click("inspector/name");
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type("Wall");
    press(ImGuiKey_S, ImGuiMod_Ctrl);
    EXPECT_THAT(folder.read("main.scene"), HasSubstr("Wall"));
    EXPECT_THAT(folder.read("main.scene"), Not(HasSubstr("Low")));
    EXPECT_TRUE(marks.contains("status/message"));
    press(ImGuiKey_Z, ImGuiMod_Ctrl);
    EXPECT_FALSE(marks.contains("status/message")) << "it no longer is as it was saved";
}

TEST_F(Files, TheDialogWalksIntoFoldersAndABrokenSceneOpensWithItsError) {
    folder.write("levels/bad.scene", "{");
    open(two_squares);
    press(ImGuiKey_O, ImGuiMod_Ctrl);
    choose("levels");
    click("dialog/entry/bad.scene");
    click("dialog/Open");
    EXPECT_EQ(shell->title(), "bad.scene - Orrery");
    folder.write("levels/bad.scene", R"({"entities": [{"name": "Mended"}]})");
    click("viewport/reload");
    EXPECT_TRUE(marks.contains("tree/Mended"));
}

TEST(FileChoice, ANewFileNeverTakesTheNameOfAnOldOne) {
    using enum FileFlow::Question;
    const Scratch folder;
    folder.write("game/project.json", "{}");
    folder.write("a.scene", "");
    const auto choice = [&](FileFlow::Question question, const char* name) {
        return choose_file(question, folder.path, name, ".scene");
    };
    EXPECT_EQ(choice(NewScene, "a").kind, FileChoice::Kind::Refuse);
    EXPECT_EQ(choice(NewScene, "b.prefab").path, folder.path / "b.prefab");
    EXPECT_EQ(choice(WhereToSave, "project.json").path, folder.path / "project.json.scene");
    EXPECT_EQ(choice(NewProject, "game/").kind, FileChoice::Kind::Enter);
    EXPECT_EQ(choice(WhatToOpen, "nothing").kind, FileChoice::Kind::Refuse);
    EXPECT_EQ(choose_file(WhatToOpen, folder.path / "game", "", "").kind, FileChoice::Kind::Take);
}

} // namespace
} // namespace orrery::editor
