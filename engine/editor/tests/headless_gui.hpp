#pragma once

#include "shell/layout.hpp"
#include "widgets/widgets.hpp"

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <map>
#include <sstream>

namespace orrery::editor {

/// A fixture's ImGui, with no window: input goes in as events, and widgets are found by their marks. A misuse of ImGui
/// fails the test.
class HeadlessGui {
protected:
    explicit HeadlessGui(ImVec2 size) {
        ImGui::CreateContext();
        io().IniFilename = nullptr;
        io().DisplaySize = size;
        io().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
        ImGui::GetCurrentContext()->ErrorCallback = [](ImGuiContext*, void*, const char* text) {
            ADD_FAILURE() << text;
        };
        load_fonts();
        apply_theme(1);
        set_marking(true);
    }
    ~HeadlessGui() {
        set_marking(false);
        ImGui::DestroyContext();
    }

    static ImGuiIO& io() { return ImGui::GetIO(); }

    /// Drops what would be drawn, and keeps the marks.
    void end_frame() {
        ImGui::Render();
        marks.clear();
        std::istringstream lines(take_marks());
        std::string name;
        for (Vec2 corner, size; std::getline(lines >> corner.x >> corner.y >> size.x >> size.y >> std::ws, name);)
            marks[name] = {corner, corner + size};
    }

    bool shows(const std::string& name) const { return marks.contains(name); }
    /// A point of the widget, halfway across it and that share of the way down.
    Vec2 middle(const std::string& name, float down = 0.5F) {
        EXPECT_TRUE(shows(name)) << "nothing is marked " << name;
        return marks[name].min + marks[name].size() * Vec2(0.5F, down);
    }

    std::map<std::string, Area> marks;
};

} // namespace orrery::editor
