#include "desk.hpp"

#include <random>

namespace orrery::editor {
namespace {

using Docks = Desk;

TEST(Layout, DocksNeverOverlapOrLeaveTheWindowAndTheViewportAlwaysHasRoom) {
    std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed)
    const auto any = [&](unsigned least, unsigned most) {
        return static_cast<float>(least + random() % (most - least));
    };
    Layout layout;
    for (int i = 0; i < 500; ++i) {
        layout.move(static_cast<Pane>(random() % pane_names.size()), static_cast<Dock>(random() % dock_names.size()));
        layout.left_width = any(120, 3000);
        layout.bottom_height = any(120, 3000);
        const Area whole{{4, 30}, {any(200, 3000), any(150, 2000)}};
        const std::array areas = layout.arrange(whole, any(1, 4));
        EXPECT_GT(areas[static_cast<std::size_t>(Dock::Centre)].size().x, 50);
        EXPECT_GT(areas[static_cast<std::size_t>(Dock::Centre)].size().y, 50);
        for (const Area& area : areas) {
            if (area.size() == Vec2(0)) continue;
            EXPECT_EQ(glm::clamp(area.min, whole.min, whole.max), area.min);
            EXPECT_EQ(glm::clamp(area.max, whole.min, whole.max), area.max);
            for (const Area& other : areas) {
                const Vec2 shared = glm::min(area.max, other.max) - glm::max(area.min, other.min);
                EXPECT_TRUE(&other == &area || shared.x <= 0 || shared.y <= 0);
            }
        }
    }
}

TEST_F(Docks, BarsResizeThemAndTabsMoveBetweenThemAndAllIsRemembered) {
    open(two_squares);
    drag(middle("split/left"), middle("split/left") + Vec2(90, 0));
    EXPECT_NEAR(marks["pane/Scene"].size().x, 360, 1);
    drag(middle("tab/Query"), middle("tab/Inspector") + Vec2(150, 0));
    EXPECT_EQ(preferences.layout.dock_of(Pane::Query), Dock::Right);
    EXPECT_TRUE(marks.contains("pane/Query"));
    EXPECT_FALSE(marks.contains("pane/Inspector"));
    press(ImGuiKey_J, ImGuiMod_Ctrl);
    EXPECT_FALSE(marks.contains("pane/Console"));
    press(ImGuiKey_3);

    const std::filesystem::path file = state.path / "new/editor.json";
    ASSERT_TRUE(write_preferences(preferences, file));
    EXPECT_EQ(read_preferences(file), preferences);
    open_file(context->document().file().string());
    EXPECT_FALSE(camera().flat);
}

TEST_F(Docks, EveryPaneDrawsInATinyWindow) {
    open(two_squares);
    for (const float side : {1.F, 60.F, 300.F}) {
        ImGui::GetIO().DisplaySize = {side, side};
        for (std::size_t pane = 0; pane < pane_names.size(); ++pane) {
            preferences.layout.show(static_cast<Pane>(pane));
            frame();
            EXPECT_FALSE(shows("pane/failed")) << pane_names[pane] << " at " << side;
        }
    }
}

TEST(Preferences, WhatMakesNoSenseKeepsItsDefault) {
    const Scratch folder;
    for (const char* text : {"", "[1", "[]", "7", R"({"zoom": 0, "left_width": 1e300, "pixel_step": -1, "grid": 3})",
                             R"({"docks": {"Left": ["Viewport", "Nope", 4], "Right": 1}, "recent": [1, {"file": 2}]})"})
        EXPECT_EQ(read_preferences(folder.write("editor.json", text)), Preferences()) << text;
}

} // namespace
} // namespace orrery::editor
