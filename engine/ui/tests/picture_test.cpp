#include "scene_picture.hpp"

#include <orrery/ui.hpp>

namespace orrery::testing {
namespace {

using Box = glm::ivec4;
using ::testing::ElementsAre;

class UiPicture : public SceneTest {
protected:
    UiPicture() : SceneTest([](App& game) { game.import(view_2d).import(ui); }) {}

    static std::string element(const std::string& fields, const std::string& components, const std::string& more = "") {
        return entity(R"("ui_element": {)" + fields + "}, " + components, more);
    }
    static std::string panel(const std::string& fields, const std::string& color, const std::string& more = "") {
        return element(fields, R"("ui_panel": {"color": ")" + color + R"("})", more);
    }
    /// In an element from (40, 30) to (160, 70).
    Picture show_in_box(const std::string& components) {
        return show(element(R"("anchor": "Center", "size": [120, 40])", components));
    }
    Picture after(const InputEvent& event) {
        send_input(*app, event);
        world().progress();
        return look();
    }
};

TEST_F(UiPicture, AnAnchorJoinsThatPointOfTheElementAndTheScreen) {
    const std::tuple<std::string, int, int> corners[] = {
        {"TopLeft", 0, 0},     {"TopCenter", 90, 0},     {"TopRight", 180, 0},
        {"CenterLeft", 0, 45}, {"center", 90, 45},       {"CenterRight", 180, 45},
        {"BottomLeft", 0, 90}, {"BottomCenter", 90, 90}, {"BottomRight", 180, 90}};
    for (const auto& [anchor, x, y] : corners) {
        const Picture picture = show(panel(R"("size": [20, 10], "anchor": ")" + anchor + '"', "#f00"));
        EXPECT_EQ(ink(picture), Box(x, y, x + 20, y + 10)) << anchor;
        EXPECT_EQ(picture.count(red), 200) << anchor;
    }
}

TEST_F(UiPicture, AnOffsetHasYUpAndEdgesAreSharpOnAnyScreen) {
    load(panel(R"("anchor": "BottomRight", "offset": [-7.2, 4.9], "size": [20, 10])", "#f00"));
    EXPECT_EQ(ink(look()), Box(173, 85, 193, 95));
    screen = {101, 51};
    const Picture resized = after(InputEvent::resize(screen));
    EXPECT_EQ(ink(resized), Box(74, 36, 94, 46));
    EXPECT_EQ(resized.count(red), 200);
}

TEST_F(UiPicture, AChildIsPlacedInItsParentDrawnOverItAndHiddenWithIt) {
    const std::string inside = R"("parent": "A", )";
    load(panel(R"("anchor": "BottomRight", "offset": [-2, 2], "size": [10, 10], "z_order": 1)", "#0f0", inside) + "," +
         panel(R"("anchor": "Center", "relative_size": [1, 0.5], "size": [-20, 0])", "#00f", inside) + "," +
         panel(R"("anchor": "Center", "size": [100, 60], "z_order": 9)", "#f00", R"("name": "A", )"));
    const Picture picture = look();
    EXPECT_EQ(ink(picture, red), Box(50, 20, 150, 80));
    EXPECT_EQ(ink(picture, green), Box(138, 68, 148, 78));
    EXPECT_EQ(ink(picture, blue), Box(60, 35, 140, 65));

    app->system("Hide", [](UiElement& part) { part.visible = part.z_order != 9; });
    world().progress();
    EXPECT_EQ(ink(look()).z, 0) << "in the frame of the change";
}

TEST_F(UiPicture, AHigherZIsOnTopAndAmongEqualsTheLater) {
    const auto layer = [](int z, const std::string& color, const std::string& more = "") {
        return panel(std::format(R"("relative_size": [1, 1], "z_order": {})", z), color, more);
    };
    EXPECT_EQ(show(layer(1, "#f00") + "," + layer(-1, "#00f")).at(5, 5), red);
    EXPECT_EQ(show(layer(1, "#f00") + "," + layer(1, "#00f")).at(5, 5), blue);
    const std::string low = layer(0, "#f00", R"("name": "A", )") + "," + layer(5, "#00f") + ",";
    EXPECT_EQ(show(low + layer(4, "#0f0", R"("parent": "A", )")).at(5, 5), blue);
    EXPECT_EQ(show(low + layer(6, "#0f0", R"("parent": "A", )")).at(5, 5), green);
}

TEST_F(UiPicture, APanelBlendsOverTheWorldWhateverTheCameraAndTheLight) {
    const Picture picture =
        show(element(R"("size": [20, 10], "z_order": -5)", R"("ui_panel": {"bg_color": [0, 0, 1, 0.5]})") + "," +
             entity(R"("sprite": {"size": [9000, 9000], "z_order": 99}, "camera": {"zoom": 3},
                  "ambient_light": {"color": [1, 0, 0], "intensity": 1})"));
    EXPECT_THAT(picture.at(19, 9), about(Rgb{srgb(0.5), 0, srgb(0.5)}, 1));
    EXPECT_EQ(picture.count(red, 1), 200 * 100 - 200);
}

TEST_F(UiPicture, AnImageIsUprightStretchedAndTintedOrElseOfItsOwnSize) {
    folder.write("q.png", encode_png({2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}}));
    const Picture picture = show_in_box(R"("ui_image": {"texture_id": "q.png"})");
    EXPECT_EQ(ink(picture, red), Box(40, 30, 100, 50));
    EXPECT_EQ(ink(picture, white), Box(100, 50, 160, 70));
    EXPECT_EQ(
        ink(show_in_box(R"("ui_image": {"texture_id": "q.png", "uv_rect": [0.5, 0.5, 1, 1], "color": "#0f0"})"), green),
        Box(40, 30, 160, 70));
    EXPECT_EQ(ink(show(element(R"("anchor": "BottomRight")", R"("ui_image": {"texture_id": "q.png"})"))),
              Box(198, 98, 200, 100));
}

TEST_F(UiPicture, TextIsAlignedWithinItsElement) {
    const auto written = [&](const std::string& fields) {
        return ink(show_in_box(R"("ui_text": {"text": "HH", "font_size": 20, )" + fields + "}"));
    };
    const Box left = written(R"("alignment": "Left")"), centre = written(R"("alignment": "Center")");
    EXPECT_NEAR(left.x, 42, 1);
    EXPECT_NEAR(left.y + left.w, 100, 2);
    EXPECT_NEAR(left.w - left.y, 15, 1);
    EXPECT_NEAR(centre.x + centre.z, 200, 2);
    EXPECT_NEAR(written(R"("alignment": "Right")").z, 158, 1);
    EXPECT_NEAR(written(R"("vertical_align": "Top")").y, 34, 1);
    EXPECT_NEAR(ink(show(element("", R"("ui_text": {"text": "HH", "font_size": 20})"))).y, 4, 1);
}

TEST_F(UiPicture, TextInAnElementOfNoSizeIsAlignedAsThatIsAnchored) {
    const auto at = [&](const std::string& anchor) {
        return ink(show(element(R"("anchor": ")" + anchor + '"', R"("ui_text": {"text": "HH"})")));
    };
    const Box left = at("TopLeft"), centre = at("Center"), right = at("BottomRight");
    EXPECT_NEAR(left.x, 1, 1);
    EXPECT_NEAR((centre.x + centre.z) / 2., 100, 1);
    EXPECT_NEAR(right.z, 199, 1);
    EXPECT_NEAR(right.z - right.x, left.z - left.x, 1);
}

TEST_F(UiPicture, TextHasItsColourAndWrapsAndReadsTagsOnlyIfAsked) {
    const std::string text =
        R"("ui_text": {"text": "[color=red]HHHHH HHHHH[/color]", "font_size": 20, "color": "#0f0")";
    const Picture plain = show_in_box(text + "}");
    EXPECT_GT(plain.count(green), 20);
    EXPECT_GT(ink(plain).z, 190);
    const Picture rich =
        show_in_box(text + R"(, "rich": true, "wrap": true, "outline": {"width": 2, "color": "#00f"}})");
    EXPECT_GT(rich.count(red), 50);
    EXPECT_GT(rich.count(blue), 50);
    EXPECT_LT(ink(rich).z, 160);
    EXPECT_GT(ink(rich).w - ink(rich).y, 35);
}

TEST_F(UiPicture, AProgressBarFillsItsShareFromTheLeft) {
    const std::pair<std::string, int> cases[] = {{R"("value": 0.25)", 30},
                                                 {R"("value": 7)", 120},
                                                 {R"("value": -1)", 0},
                                                 {R"("value": 150, "min": 100, "max": 200)", 60},
                                                 {R"("min": -3e38, "max": 3e38)", 60},
                                                 {R"("max": 0)", 0}};
    for (const auto& [fields, filled] : cases) {
        const Picture picture =
            show_in_box(R"("ui_progress_bar": {"color": "#0f0", "bg_color": "#00f", )" + fields + "}");
        EXPECT_EQ(picture.count(green), filled * 40) << fields;
        EXPECT_EQ(picture.count(blue), (120 - filled) * 40) << fields;
        EXPECT_EQ(picture.at(40, 30), filled > 0 ? green : blue) << fields;
    }
    EXPECT_EQ(show_in_box(R"("ui_progress_bar": {"value": 1, "border_color": "#f00"})").count(red), 2 * (120 + 38));
}

TEST_F(UiPicture, AButtonShowsItsLabelHoverPressAndFocus) {
    const Picture rest = show_in_box(R"("ui_button": {"label": "HH", "font_size": 24, "color": "#f00",
                                        "hover_color": "#0f0", "pressed_color": "#00f", "focus_color": "#ff0"})");
    EXPECT_EQ(ink(rest, red), Box(40, 30, 160, 70));
    const Box label = ink(rest, white);
    EXPECT_NEAR(label.x + label.z, 200, 2);
    EXPECT_NEAR(label.y + label.w, 100, 2);
    EXPECT_EQ(after(InputEvent::mouse_position(50, 50)).at(45, 35), green);
    EXPECT_EQ(after(InputEvent::key_down(Key::MouseLeft)).at(45, 35), blue);
    EXPECT_EQ(after(InputEvent::mouse_position(5, 5)).pixels_unlike(rest, 0), 0);
    EXPECT_EQ(after(InputEvent::key_down(Key::Tab)).count(Rgb{255, 255, 0}), 120 * 40 - 116 * 36);
    EXPECT_EQ(after(InputEvent::key_down(Key::Enter)).at(45, 35), blue);
}

TEST_F(UiPicture, AButtonWithOneColourStillShowsEachState) {
    const int rest = show_in_box(R"("ui_button": {})").at(45, 35).b;
    EXPECT_GT(after(InputEvent::mouse_position(50, 50)).at(45, 35).b, rest + 10);
    EXPECT_LT(after(InputEvent::key_down(Key::MouseLeft)).at(45, 35).b, rest - 15);
    EXPECT_LT(show_in_box(R"("ui_button": {"disabled": true})").at(45, 35).b, rest - 15);
}

TEST_F(UiPicture, WhatCannotBeDrawnGetsOneWarning) {
    const LogLines logged;
    load(entity(R"("ui_text": {"text": "a"})", R"("name": "Lost", )") + "," + panel(R"("size": [9, 9])", "#f00") + "," +
         panel(R"("size": [9, 9])", "#f00"));
    world().get<UiElement>(loaded[1]).size.x = std::numeric_limits<float>::quiet_NaN();
    world().get<UiPanel>(loaded[2]).color.g = std::numeric_limits<float>::infinity();
    world().progress();
    world().progress();
    EXPECT_EQ(ink(look()).z, 0);
    EXPECT_THAT(logged.lines, ElementsAre(::testing::AllOf(HasSubstr("Lost"), HasSubstr("ui_text needs a ui_element")),
                                          HasSubstr("ui_element has"), HasSubstr("ui_panel has")));
}

} // namespace
} // namespace orrery::testing
