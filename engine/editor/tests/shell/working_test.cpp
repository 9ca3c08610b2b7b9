// What a day's work asks of the panes together.
#include "desk.hpp"
#include "editing/asset_files.hpp"
#include "editing/asset_watch.hpp"
#include "editing/new_files.hpp"
#include "test_display.hpp"

#include <orrery/components/velocity.hpp>
#include <orrery/particles.hpp>

#include <atomic>

namespace orrery::editor {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Working : public Desk {
protected:
    Working() { ImGui::GetIO().ConfigDragClickToInputText = true; }
    void right_click(const std::string& mark) { click(middle(mark), ImGuiMouseButton_Right); }
};

constexpr std::string_view a_walker = R"({"name": "Walker", "components": {"transform": {}, "velocity": {"x": 1}}})";

TEST_F(Working, PlayingTakesTheNumberThatIsStillBeingTyped) {
    open(a_walker);
    click("tree/Walker");
    click("field/velocity.x");
    type("75");
    press(ImGuiKey_F5);
    ASSERT_TRUE(context->has_game());
    EXPECT_EQ(get<Velocity>("Walker").x, 75);
    press(ImGuiKey_F8);
    ASSERT_FALSE(context->has_game());
    EXPECT_EQ(get<Velocity>("Walker").x, 75);
}

TEST_F(Working, WhatWasBeingTypedIntoAGameGoesWithIt) {
    open(a_walker);
    press(ImGuiKey_F9);
    click("tree/Walker");
    click("field/velocity.x");
    type("75");
    press(ImGuiKey_F8);
    press(ImGuiKey_Enter);
    ASSERT_FALSE(context->has_game());
    EXPECT_FALSE(context->document().modified());
}

TEST_F(Working, AFieldsMenuWaitsForASlowSearchForItsLastWriter) {
    static std::atomic<bool> barred;
    game = [](App& app) { app.import(builtins).system("Bar", [](World&) { barred.wait(true); }); };
    open(a_walker);
    click("tree/Walker");
    press(ImGuiKey_F9);
    barred = true;
    right_click("field/transform.position/title");
    EXPECT_TRUE(marks.contains("inspector/waiting"));
    barred = false;
    barred.notify_all();
    while (context->play().has_work()) frame();
    settle();
    EXPECT_TRUE(marks.contains("last_writer/Changed in frame 1 by Movement"));
}

TEST_F(Working, TheSceneIsNamedWhileNothingIsSelected) {
    open("");
    click("inspector/scene");
    type("Quai \"##%s\" d'été");
    press(ImGuiKey_S, ImGuiMod_Ctrl);
    EXPECT_EQ(folder.read("main.scene"), R"({"version": 2, "name": "Quai \"##%s\" d'été", "entities": []})");
    press(ImGuiKey_Z, ImGuiMod_Ctrl);
    press(ImGuiKey_S, ImGuiMod_Ctrl);
    EXPECT_EQ(folder.read("main.scene"), R"({"version": 2, "entities": []})");
}

TEST_F(Working, EscapeLeavesAComponentsJson) {
    open(a_walker);
    click("tree/Walker");
    click("component/velocity/menu");
    click("menu/Edit as JSON");
    click("json/text");
    press(ImGuiKey_Escape);
    EXPECT_TRUE(marks.contains("json/apply"));
    press(ImGuiKey_Escape);
    EXPECT_FALSE(marks.contains("json/apply"));
}

TEST_F(Working, AScriptsFieldMakesOneThatRunsInEitherLanguage) {
    folder.write("scripts/Hé_ro_.lua", "-- mine");
    open(R"({"name": "Hé/ro\"", "components": {"script": {}}})");
    click("tree/Hé/ro\"");
    for (const auto& [item, path] : {std::pair("menu/New Lua Script", "scripts/Hé_ro__2.lua"),
                                     std::pair("menu/New JavaScript", "scripts/Hé_ro_.js")}) {
        click("browse");
        click(item);
        press(ImGuiKey_S, ImGuiMod_Ctrl);
        EXPECT_THAT(folder.read("main.scene"), HasSubstr(path));
        EXPECT_THAT(folder.read(path), HasSubstr("function update(entity, dt)"));
        context->console().clear();
        press(ImGuiKey_F9);
        EXPECT_TRUE(marks.contains("play/after/1"));
        EXPECT_THAT(context->console().messages(), IsEmpty());
        press(ImGuiKey_F8);
    }
    EXPECT_EQ(folder.read("scripts/Hé_ro_.lua"), "-- mine");
}

TEST_F(Working, ASceneWithoutAFileWritesNoneBesideIt) {
    open_file({});
    EXPECT_FALSE(write_new_script(*context, "stray", ScriptLanguage::Lua));
}

TEST_F(Working, AFileThatArrivesMendsTheProblemOfItsAbsence) {
    open(R"({"name": "Hero", "components": {"script": {"source_path": "hero.lua"}}})");
    ASSERT_EQ(context->problems().size(), 1U);
    folder.write("hero.lua", "");
    EXPECT_TRUE(eventually([&] { return frame(), context->problems().empty(); }));
}

TEST_F(Working, AParticleFileMakesAnEmitterAndIsAllThatItsFieldOffers) {
    folder.write("smoke.particle", "{}");
    open("");
    drag(middle("asset/smoke.particle"), middle("viewport"));
    EXPECT_EQ(get<ParticleEmitter>("smoke").particle_source, "smoke.particle");
    EXPECT_TRUE(field_takes(ParticleFile::kind, kind_of_file("smoke.particle")));
    EXPECT_FALSE(field_takes(ParticleFile::kind, kind_of_file("wind.opus")));
    EXPECT_TRUE(field_takes("sound", kind_of_file("wind.opus")));
}

TEST_F(Working, OnlyChangesToAssetsHaveThemReadAgain) {
    open_file(folder.write("door.prefab", R"({"name": "Door"})"));
    AssetWatch watch;
    auto now = AssetWatch::Clock::now();
    const auto changed = [&] { return watch.changed(context->document(), now += std::chrono::hours(1)); };
    const auto touch = [&](const char* name) {
        std::filesystem::last_write_time(folder.path / name, std::filesystem::file_time_type());
    };
    EXPECT_FALSE(changed());
    folder.write("notes.txt", "");
    folder.write("other.scene", "{}");
    touch("door.prefab");
    EXPECT_FALSE(changed());
    folder.write("art/door.png", "");
    EXPECT_TRUE(changed());
    EXPECT_FALSE(changed());
    touch("art/door.png");
    EXPECT_TRUE(changed());
    std::filesystem::remove(folder.path / "art/door.png");
    EXPECT_TRUE(changed());
    folder.write("tiles.tsx", "");
    EXPECT_TRUE(changed());
}

} // namespace
} // namespace orrery::editor
