#include "desk.hpp"
#include "editing/pose.hpp"
#include "panes/presets.hpp"
#include "viewport/extent.hpp"

#include <orrery/ui/ui_element.hpp>
#include <orrery/view/frame_packet.hpp>

namespace orrery::editor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Viewport = Desk;

constexpr std::string_view box_on_floor = R"(
    {"name": "Floor", "components": {"transform": {"position": [0, -1, 0], "scale": [8, 1, 8]}, "mesh_3d": {}}},
    {"name": "Ball", "components": {"transform": {}, "mesh_3d": {"shape": "sphere"}, "collider_3d": {}}})";

TEST_F(Viewport, AClickSelectsTheTopmostAndAnotherWhatIsBehind) {
    open(two_squares);
    press(ImGuiKey_Q);
    click(seen({-150, 0, 0}));
    EXPECT_THAT(selected(), ElementsAre("High"));
    click(seen({-150, 0, 0}));
    EXPECT_THAT(selected(), ElementsAre("Low"));
    click(seen({300, 0, 0}));
    EXPECT_THAT(selected(), IsEmpty());
}

TEST_F(Viewport, ABoxSelectsWhatIsWhollyInsideMarkersIncluded) {
    open(std::string(two_squares) + R"(, {"name": "Spot", "components": {"transform": {"position": [0, 50]}}})");
    drag(seen({50, 150, 0}), seen({-220, -150, 0}));
    EXPECT_THAT(selected(), UnorderedElementsAre("High", "Spot"));
    EXPECT_FALSE(context->document().modified());
}

TEST_F(Viewport, ADragOfAHandleMovesAlongItAloneAndIsOneStep) {
    open(two_squares);
    click(seen({-250, -50, 0}));
    drag(middle("grip/x"), middle("grip/x") + Vec2(100, 60));
    EXPECT_NEAR(get("Low").position.x, -200 + 100 / camera().zoom, 2);
    EXPECT_EQ(get("Low").position.y, 0);
    press(ImGuiKey_Z, ImGuiMod_Ctrl);
    EXPECT_EQ(get("Low").position.x, -200);
    EXPECT_FALSE(context->document().modified());
}

TEST_F(Viewport, EscapePutsADragBackAndLeavesNoHistory) {
    open(two_squares);
    click(seen({-250, -50, 0}));
    move_to(seen({-250, -50, 0}));
    button(true);
    move_to(seen({0, 0, 0}));
    ASSERT_NEAR(get("Low").position.x, 50, 3);
    press(ImGuiKey_Escape);
    button(false);
    EXPECT_EQ(get("Low").position, Vec3(-200, 0, 0));
    EXPECT_EQ(context->document().undo_label(), "");
    EXPECT_THAT(selected(), ElementsAre("Low"));
}

TEST_F(Viewport, SnappingLandsOnTheGridFromAnywhere) {
    open(two_squares);
    click(seen({-150, 0, 0}));
    click("tool/snap");
    drag(seen({-150, 0, 0}), seen({35, 70, 0}));
    EXPECT_EQ(get("High").position, Vec3(32, 64, 0));
}

TEST_F(Viewport, AChildFollowsTheMouseUnderATurnedAndScaledParent) {
    open(R"({"name": "Arm", "components": {"transform": {"position": [-300, 0], "rotation": 1, "scale": [2, -3]}}},
            {"name": "Hand", "parent": "Arm", "components": {"transform": {"position": [90, 0]}, "sprite": {}}})");
    const auto hand = [&] { return Vec3(pose_of(context->app().world(), context->app().world().find("Hand"))[3]); };
    click(seen(hand()));
    drag(seen(hand()), seen({120, -80, 0}));
    EXPECT_THAT(hand(), IsNear(Vec3(120, -80, 0), 3.F));

    // With its parent selected too, it is carried and not moved twice.
    const Vec3 own = get("Hand").position;
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    press(ImGuiKey_RightArrow, ImGuiMod_Shift);
    EXPECT_EQ(get("Arm").position.x, -290);
    EXPECT_EQ(get("Hand").position, own);
}

TEST_F(Viewport, TheRingTurnsAndTheArmsScale) {
    open(two_squares);
    click(seen({-250, -50, 0}));
    click("tool/snap");
    press(ImGuiKey_R);
    const Vec2 centre = seen({-200, 0, 0});
    drag(middle("grip/x"), 2.F * middle("grip/x") - centre);
    EXPECT_EQ(get("Low").scale, Vec3(2, 1, 1));
    press(ImGuiKey_E);
    drag(centre + Vec2(84, 0), centre + Vec2(0, -84));
    EXPECT_THAT(rotation_to_degrees(get("Low").rotation), IsNear(Vec3(0, 0, 90), 1e-3F));
    EXPECT_EQ(get("Low").position, Vec3(-200, 0, 0));
}

TEST_F(Viewport, APartOfTheUiIsPickedAndMovedWhereTheCameraShowsIt) {
    open(R"({"components": {"transform": {"position": [1000, 0]}, "camera": {"zoom": 2}}},
            {"name": "Panel", "components": {"ui_element": {"size": [200, 200]}, "ui_panel": {}}})");
    click(seen({700, 160, 0}));
    ASSERT_THAT(selected(), ElementsAre("Panel"));
    drag(seen({700, 160, 0}), seen({750, 140, 0}));
    EXPECT_THAT(get<UiElement>("Panel").offset, IsNear(Vec2(100, -40), 4.F));
}

TEST_F(Viewport, InSpaceAClickGoesByTrianglesAndNotByBoxes) {
    open(box_on_floor);
    ASSERT_FALSE(camera().flat);
    press(ImGuiKey_Q);
    click(seen({0, 0, 0}));
    EXPECT_THAT(selected(), ElementsAre("Ball"));
    click(seen({0.47F, -0.47F, -0.47F}));
    EXPECT_THAT(selected(), ElementsAre("Floor"));
}

TEST_F(Viewport, TheWheelZoomsAboutTheMouseAndTheMiddleButtonPansOrOrbits) {
    open(box_on_floor);
    const EditorCamera before = camera();
    drag(middle("viewport"), middle("viewport") + Vec2(100, 0), ImGuiMouseButton_Middle);
    EXPECT_NEAR(camera().yaw, before.yaw - 35, 0.1);
    EXPECT_EQ(camera().target, before.target);

    press(ImGuiKey_2);
    const Vec2 at = seen({200, 100, 0});
    move_to(at);
    ImGui::GetIO().AddMouseWheelEvent(0, 4);
    settle();
    EXPECT_EQ(camera().zoom, 2);
    EXPECT_THAT(seen({200, 100, 0}), IsNear(at, 2.F));
    drag(at, at + Vec2(-40, 30), ImGuiMouseButton_Middle);
    EXPECT_THAT(seen({200, 100, 0}), IsNear(at + Vec2(-40, 30), 2.F));
}

TEST_F(Viewport, WhatIsAddedByTheRightButtonStandsOnWhatIsThere) {
    open(box_on_floor);
    click(seen({2, -0.5F, 2}), ImGuiMouseButton_Right);
    click("menu/3D");
    click("menu/Box");
    EXPECT_THAT(get("Box").position, IsNear(Vec3(2, 0, 2), 0.11F));
}

TEST_F(Viewport, TheRightButtonsMenuIsAboutWhatIsUnderItAndEscapeClosesIt) {
    open(two_squares);
    click(seen({-150, 0, 0}), ImGuiMouseButton_Right);
    ASSERT_TRUE(marks.contains("menu/Delete"));
    press(ImGuiKey_Escape);
    EXPECT_FALSE(marks.contains("menu/Delete"));
    EXPECT_THAT(selected(), ElementsAre("High"));
    drag(middle("viewport"), middle("viewport") + Vec2(50, 0), ImGuiMouseButton_Right);
    EXPECT_FALSE(marks.contains("menu/Delete"));
}

TEST_F(Viewport, TheCompassLooksAlongAnAxisAndFlyingChangesNoTool) {
    open(box_on_floor);
    const Area view = marks["viewport"];
    for (const int x : {-4, 4})
        for (const int z : {-4, 4}) EXPECT_EQ(glm::clamp(seen({x, -1.5F, z}), view.min, view.max), seen({x, -1.5F, z}));
    click("compass/X");
    EXPECT_THAT(camera().lens({1, 1}).forward, IsNear(Vec3(-1, 0, 0), 1e-5F));
    EXPECT_THAT(selected(), IsEmpty());

    const Vec3 before = camera().target;
    move_to(middle("viewport"));
    button(true, ImGuiMouseButton_Right);
    press(ImGuiKey_E);
    button(false, ImGuiMouseButton_Right);
    EXPECT_GT(camera().target.y, before.y);
    EXPECT_EQ(preferences.viewport.tool, Tool::Move);
    EXPECT_FALSE(marks.contains("menu/Delete"));
}

TEST_F(Viewport, APrefabThatIsDroppedOnItAppearsThereAndIsPickedWhole) {
    folder.write("cart.prefab", R"({"name": "Cart", "components": {"transform": {}},
        "children": [{"name": "Wheel", "components": {"transform": {"position": [-150, 0]}, "sprite": {}}}]})");
    open("");
    drag(middle("asset/cart.prefab"), seen({200, 100, 0}));
    ASSERT_EQ(selected().size(), 1U);
    const Handle cart = context->selection().primary();
    EXPECT_THAT(context->app().world().get<const Transform>(context->entity_of(cart)).position,
                IsNear(Vec3(200, 100, 0), 3.F));
    click(seen({-300, -200, 0}));
    click(seen({50, 100, 0}));
    EXPECT_EQ(context->selection().primary(), cart);
}

TEST_F(Viewport, AMeshThatIsAddedInThePlaneBringsTheViewToSpace) {
    open("");
    click("menubar/Add");
    click("menu/3D");
    click("menu/Sphere");
    EXPECT_FALSE(camera().flat);
}

TEST_F(Viewport, EveryReadyMadeEntityLoadsWithoutAProblem) {
    open("");
    for (const Preset& preset : presets()) EXPECT_TRUE(create_preset(*context, preset, {1, 2, 0})) << preset.name;
    settle();
    for (const Message& problem : context->problems()) ADD_FAILURE() << problem.text;
    EXPECT_EQ(context->app().world().size(), presets().size());
}

TEST_F(Viewport, ThePictureIsDrawnAgainOnlyAfterAChangeToIt) {
    open(box_on_floor);
    pictures = 0;
    click(seen({0, 0, 0}));
    EXPECT_EQ(pictures, 0);
    const auto outlines = [&] { return context->app().world().resource<FramePacket>().wireframes.size(); };
    EXPECT_EQ(outlines(), 1U);
    click("tool/colliders");
    EXPECT_EQ(pictures, 1);
    EXPECT_EQ(outlines(), 0U);
}

TEST_F(Viewport, WhatIsFarFromTheGamesCameraIsDrawnWhenTheEditorLooksAtIt) {
    open(R"({"name": "Far", "components": {"transform": {"position": [50000, 0]}, "sprite": {}}})");
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    press(ImGuiKey_F);
    EXPECT_THAT(seen({50000, 0, 0}), IsNear(middle("viewport"), 1.F));
    EXPECT_EQ(context->app().world().resource<FramePacket>().flat.views.back().list.quads().size(), 1U);
}

TEST_F(Viewport, PlacesThatAreHugeOrFlatLeaveTheCameraAndTheHandlesUsable) {
    open(R"({"name": "Nil", "components": {"transform": {"scale": [0, 0, 0]}, "sprite": {}, "mesh_3d": {}}},
            {"name": "Child", "parent": "Nil", "components": {"transform": {"position": [5, 5]}}},
            {"components": {"transform": {"position": [3e38, -3e38, 3e38], "scale": [3e38, 1]}, "sprite": {}}})");
    for (const ImGuiKey view : {ImGuiKey_2, ImGuiKey_3})
        for (const ImGuiKey tool : {ImGuiKey_W, ImGuiKey_E, ImGuiKey_R}) {
            click("tree/Child");
            for (const ImGuiKey key : {view, tool, ImGuiKey_F}) press(key);
            const Vec2 grip = middle(tool == ImGuiKey_E ? "grip/z" : "grip/middle");
            drag(grip, grip + Vec2(30, 30));
            EXPECT_EQ(get("Child").position, Vec3(5, 5, 0));
        }
    EXPECT_TRUE(context->save());
}

TEST_F(Viewport, OtherPeoplesScenesAreFramedWithAllThatTheyShowInView) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    int scenes = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(std::filesystem::path(data) / "scenes")) {
        if (file.path().extension() != ".scene") continue;
        ++scenes;
        open_file(file.path());
        const World& world = context->app().world();
        const Area view = marks["viewport"];
        for (const Entity entity : world.entities())
            if (const std::optional<Extent> extent = extent_of(world, entity, camera().flat)) {
                const Vec2 corner = seen(extent->corner(0));
                EXPECT_EQ(glm::clamp(corner, view.min, view.max), corner) << file << ' ' << world.describe(entity);
            }
        EXPECT_FALSE(context->document().modified());
    }
    EXPECT_GT(scenes, 0);
}

TEST_F(Viewport, AGameKeepsTheShapeOfItsScreenAndAPausedOneCanBeEdited) {
    open(two_squares);
    ASSERT_TRUE(context->start_playing(true));
    while (!context->play().app()) frame();
    settle();
    EXPECT_NEAR(shot.size.x / shot.size.y, 1280. / 720, 0.01);
    const float fit = shot.size.x / 1280;
    const Vec2 at = middle("viewport") + Vec2(-250, 50) * fit;
    click(at);
    drag(at, at + Vec2(100, 0) * fit);
    while (context->play().has_work()) frame();
    EXPECT_NEAR(get("Low").position.x, -100, 3);
    EXPECT_FALSE(context->document().modified());
}

} // namespace
} // namespace orrery::editor
