// The panes that edit a document, side by side.
#pragma once

#include "headless_gui.hpp"
#include "opened.hpp"
#include "panes/assets_pane.hpp"
#include "panes/console_pane.hpp"
#include "panes/inspector_pane.hpp"
#include "panes/project_settings_pane.hpp"
#include "panes/scene_tree_pane.hpp"
#include "widgets/widgets.hpp"

#include <imgui_internal.h>

namespace orrery::editor {

class DrivenPanes : public Opened, protected HeadlessGui {
protected:
    DrivenPanes() : HeadlessGui({2000, 1400}) { io().ConfigDragClickToInputText = true; }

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
            end_frame();
        }
    }
    ImVec2 place(const std::string& name, float down = 0.5F) {
        frames();
        const Vec2 at = middle(name, down);
        return {at.x, at.y};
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
    /// The text that this pane's controls showed in the last frame.
    std::string logged_pane, drawn;
};

} // namespace orrery::editor
