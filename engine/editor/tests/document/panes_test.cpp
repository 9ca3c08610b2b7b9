#include "driven_panes.hpp"

#include <orrery/components/sprite.hpp>

namespace orrery::editor {
namespace {

const std::string three = R"({"entities": [
  {"name": "A", "components": {"transform": {"position": [1, 1]}, "follow_target": {}, "sprite": {}}},
  {"name": "B", "components": {"transform": {"position": [2, 2]}}},
  {"name": "C", "components": {"transform": {"rotation": [0, 0, 0, 1]}}}]})";

TEST_F(DrivenPanes, DraggingTheXAngleFrom0To360LeavesYAndZAt0) {
    for (const char* const entity : {"A", "C"}) {
        open(three);
        select({entity});
        logged_pane = "inspector";
        const ImVec2 start = place("field/transform.rotation.0");
        move(start);
        button(true);
        move(start + ImVec2(10, 0));
        for (int step = 1; step <= 36; ++step) {
            move(start + ImVec2(10 + 10 * static_cast<float>(step), 0));
            ASSERT_THAT(drawn, testing::ContainsRegex(
                                   std::format("\\{{ {}° \\}} +\\{{ 0° \\}} +\\{{ 0° \\}}", 10 * step + 10)));
        }
        button(false);
        undo(*context);
        EXPECT_FALSE(document().modified());
    }
}

TEST_F(DrivenPanes, ATypedNumberGoesToThatAxisOfEachSelectedEntityAsOneStep) {
    open(three);
    click("tree/A");
    io().AddKeyEvent(ImGuiMod_Shift, true);
    click("tree/B");
    io().AddKeyEvent(ImGuiMod_Shift, false);
    enter("field/transform.position.0", "12.5");
    EXPECT_EQ(get<Transform>("A").position, Vec3(12.5, 1, 0));
    EXPECT_EQ(get<Transform>("B").position, Vec3(12.5, 2, 0));
    undo(*context);
    EXPECT_FALSE(document().modified());
}

TEST_F(DrivenPanes, ATypedNumberCountsOnlyWhenTheTypingEnds) {
    open(three);
    click("tree/A");
    click("field/transform.scale.0");
    type("0");
    EXPECT_FALSE(document().modified());
    key(ImGuiKey_Escape);
    EXPECT_FALSE(document().modified());

    click("field/transform.scale.1");
    type("0.123456");
    key(ImGuiKey_Tab);
    type("3");
    io().AddKeyEvent(ImGuiMod_Ctrl, true);
    key(ImGuiKey_S);
    io().AddKeyEvent(ImGuiMod_Ctrl, false);
    EXPECT_EQ(get<Transform>("A").scale, Vec3(1, 0.123456F, 3));
    click("field/sprite.z_order");
    type("7");
    click("tree/B");
    EXPECT_EQ(get<Sprite>("A").z_order, 7);
}

TEST_F(DrivenPanes, WhatIsBeingTypedReachesItsEntityWhenAnotherIsClicked) {
    open(three);
    click("tree/A");
    click("field/sprite.region");
    type("idle");
    click("tree/B");
    EXPECT_EQ(get<Sprite>("A").region, "idle");
    click("inspector/name");
    type("dropped");
    key(ImGuiKey_Escape);
    EXPECT_TRUE(world().find("B"));
}

TEST_F(DrivenPanes, RowsDragIntoAndBetweenOthersAndOntoFields) {
    folder.write("art/hero.png", "");
    open(three);
    click("tree/A");
    drag("tree/C", "field/follow_target.target");
    drag("asset/art/hero.png", "field/sprite.texture_id");
    EXPECT_THAT(saved(), HasSubstr(R"("follow_target": {"target": "C"}, "sprite": {"texture_id": "art/hero.png"})"));
    drag("tree/C", "tree/A");
    drag("tree/B", "tree/C", 0.1F);
    EXPECT_THAT(document().children(named("A").node), testing::ElementsAre(named("B").node, named("C").node));
    drag("tree/C", "tree/below");
    EXPECT_FALSE(world().parent(world().find("C")));
}

TEST_F(DrivenPanes, KeysWalkAndRenameAndANameIsOnlyText) {
    open(three);
    click("tree/A");
    key(ImGuiKey_DownArrow);
    click("component/transform");
    key(ImGuiKey_F2);
    type("%s%n##x###y");
    key(ImGuiKey_Enter);
    EXPECT_EQ(saved(), replaced(three, "\"B\"", "\"%s%n##x###y\""));
    key(ImGuiKey_F2);
    type("dropped");
    key(ImGuiKey_Escape);
    EXPECT_FALSE(document().modified());
}

TEST_F(DrivenPanes, ADefinitionMadeInProjectSettingsIsOfferedAndEditedLikeTheRest) {
    open(three);
    click("project/create");
    click("project/definitions");
    click("project/add");
    enter("definition/0/name", "Fuel");
    click("definition/0/add");
    enter("definition/0/0/name", "litres");
    click("definition/0/0/type");
    click("choice/Int");
    enter("field/default.0.0", "40");
    click("definition/0/add");
    click("definition/0/1/type");
    click("choice/Vec2");
    enter("field/default.0.1.1", "3");
    click("tree/B");
    click("inspector/add");
    type("fue");
    key(ImGuiKey_Enter);
    EXPECT_EQ(components_of(*context, named("B")).back().value["litres"], 40);
    EXPECT_EQ(components_of(*context, named("B")).back().value["field"], Value(Value::List{0, 3}));
    enter("field/Fuel.litres", "7");
    EXPECT_THAT(saved(), HasSubstr(R"("Fuel": {"litres": 7})"));

    click("project/actions");
    click("project/add");
    click("action/0/add");
    type("w");
    key(ImGuiKey_Enter);
    saved();
    EXPECT_THAT(folder.read("project.json"), HasSubstr(R"("keys": ["W"])"));
}

TEST_F(DrivenPanes, AProblemInTheConsoleLeadsToItsEntityAndGoesWhenMended) {
    open(replaced(three, "[2, 2]", "\"far\""));
    click("console/" + context->problems().at(0).text);
    EXPECT_EQ(context->selection().primary(), named("B"));
    click("field/transform.position/reset");
    EXPECT_TRUE(context->problems().empty());
}

TEST_F(DrivenPanes, TheInspectorGivesAProblemWithoutItsPlaceWhateverTheEntitysName) {
    open(R"({"entities": [{"name": "6\" nail", "components": {"velocity": {"x": "fast"}}}]})");
    click("tree/6\" nail");
    EXPECT_TRUE(shows(R"(inspector/problem/velocity.x: expected a number, found the text "fast")"));
}

TEST_F(DrivenPanes, EveryComponentIsDrawnWithoutAChangeToIt) {
    open(three);
    std::vector<std::string> keys;
    for (const ComponentEntry& entry : context->app().catalog().components())
        if (entry.visibility == Visibility::Public && !entry.type->derived) keys.push_back(entry.key);
    for (const std::string& name : keys) {
        ASSERT_TRUE(add_component(*context, create_entity(*context, "New", {}), name));
        const std::string before = document().draft().scene_bytes();
        frames();
        EXPECT_TRUE(shows("component/" + name));
        EXPECT_EQ(document().draft().scene_bytes(), before);
        delete_selection(*context);
    }
}

TEST_F(DrivenPanes, ALongSceneDrawsOnlyTheRowsInSightAndScrollsToTheSelection) {
    std::string scene = R"({"entities": [{"name": "First"})";
    for (int i = 0; i < 20'000; ++i) scene += std::format(R"(,{{"name": "E{}"}})", i);
    open(scene + "]}");
    select({"E19000"});
    frames();
    EXPECT_TRUE(shows("tree/E19000"));
    EXPECT_FALSE(shows("tree/First"));
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 20'000);
}

} // namespace
} // namespace orrery::editor
