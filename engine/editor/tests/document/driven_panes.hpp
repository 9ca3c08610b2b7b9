// The panes under ImGui with no window: clicks and keys go in as events, and widgets are found by their marks.
#pragma once

#include "opened.hpp"
#include "panes/assets_pane.hpp"
#include "panes/console_pane.hpp"
#include "panes/inspector_pane.hpp"
#include "panes/project_settings_pane.hpp"
#include "panes/scene_tree_pane.hpp"
#include "widgets/widgets.hpp"

#include <imgui_internal.h>

namespace orrery::editor {

class Panes : public Opened {
protected:
    Panes() {
        ImGui::CreateContext();
        io().IniFilename = nullptr;
        io().DisplaySize = {2000, 1400};
        io().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
        io().ConfigDragClickToInputText = true;
        ImGui::GetCurrentContext()->ErrorCallback = [](ImGuiContext*, void*, const char* text) {
            ADD_FAILURE() << text;
        };
        load_fonts();
        apply_theme(1);
        set_marking(true);
    }
    ~Panes() override {
        set_marking(false);
        ImGui::DestroyContext();
    }
    static ImGuiIO& io() { return ImGui::GetIO(); }

    void frames(int count = 3) {
        for (int i = 0; i < count; ++i) {
            context->update();
            ImGui::NewFrame();
            float left = 0;
            const auto draw = [&](const char* name, auto& pane) {
                ImGui::SetNextWindowPos({std::exchange(left, left + 400), 0});
                ImGui::SetNextWindowSize({400, 1400});
                ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
                // While it logs, ImGui clips nothing.
                if (logged_pane == name) ImGui::LogToBuffer();
                pane.draw(*context);
                if (logged_pane == name) drawn = ImGui::GetCurrentContext()->LogBuffer.c_str();
                ImGui::LogFinish();
                ImGui::End();
            };
            draw("tree", tree);
            draw("inspector", inspector);
            draw("project", project);
            draw("assets", assets);
            draw("console", console);
            ImGui::Render();
            marks = take_marks();
        }
    }
    bool shows(const std::string& name) const { return marks.contains(' ' + name + '\n'); }
    ImVec2 place(const std::string& name, float down = 0.5F) {
        frames();
        const std::size_t end = marks.find(' ' + name + '\n');
        EXPECT_NE(end, marks.npos) << name << " is not among\n" << marks;
        ImVec2 at, size;
        std::istringstream(marks.substr(marks.rfind('\n', end) + 1)) >> at.x >> at.y >> size.x >> size.y;
        return at + size * ImVec2(0.5F, down);
    }
    void move(ImVec2 to) {
        io().AddMousePosEvent(to.x, to.y);
        frames(2);
    }
    void button(bool down, int which = 0) {
        io().AddMouseButtonEvent(which, down);
        frames(2);
    }
    void click(const std::string& name, int which = 0) {
        move(place(name));
        button(true, which);
        button(false, which);
    }
    void drag(const std::string& from, const std::string& to, float down = 0.5F) {
        const ImVec2 start = place(from), end = place(to, down);
        move(start);
        button(true);
        move(start + ImVec2(20, 0));
        move(end);
        frames();
        button(false);
    }
    void key(ImGuiKey which) {
        io().AddKeyEvent(which, true);
        io().AddKeyEvent(which, false);
        frames(4);
    }
    void type(const char* text) {
        frames();
        io().AddInputCharactersUTF8(text);
        frames(2);
    }
    void enter(const std::string& name, const char* text) {
        click(name);
        type(text);
        key(ImGuiKey_Enter);
    }

    SceneTreePane tree;
    InspectorPane inspector;
    ProjectSettingsPane project;
    AssetsPane assets;
    ConsolePane console;
    std::string marks;
    /// The text that this pane's controls showed in the last frame.
    std::string logged_pane, drawn;
};

} // namespace orrery::editor
