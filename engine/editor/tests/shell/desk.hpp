#pragma once

#include "context.hpp"
#include "headless_gui.hpp"
#include "play/play_session.hpp"
#include "scratch.hpp"
#include "shell/new_frame.hpp"
#include "shell/shell.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components/transform.hpp>

#include <gmock/gmock.h>
#include <imgui_internal.h>

namespace orrery::editor {

/// The whole editor, with no display.
class Desk : public testing::Test, protected HeadlessGui {
protected:
    Desk() : HeadlessGui({1600, 900}) {}

    void open(std::string_view entities) {
        open_file(folder.write("main.scene", R"({"version": 2, "entities": [)" + std::string(entities) + "]}"));
    }
    void open_file(const std::filesystem::path& file) {
        shell.reset();
        context.reset();
        shell.emplace(context.emplace(game, file, state.path), preferences);
        settle();
    }

    void frame() {
        context->play().update(1.0 / 60);
        context->update();
        new_frame();
        shell->draw();
        end_frame();
        shot = shell->viewport().shot(*context);
        pictures += shot.packet != nullptr;
    }
    void settle() {
        while (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) frame();
        for (int i = 0; i < 5; ++i) frame();
    }

    /// Where the viewport shows a point of the world.
    Vec2 seen(Vec3 point) {
        return marks["viewport"].min + camera().lens(marks["viewport"].size()).project(point).value();
    }
    EditorCamera camera() { return preferences.cameras.at(context->document().file()); }

    void move_to(Vec2 place) {
        ImGui::GetIO().AddMousePosEvent(place.x, place.y);
        settle();
    }
    void button(bool down, int which = ImGuiMouseButton_Left) {
        ImGui::GetIO().AddMouseButtonEvent(which, down);
        settle();
    }
    void click(Vec2 place, int which = ImGuiMouseButton_Left) {
        ImGui::GetIO().MouseClickedTime[which] = -1; // never a double click
        drag(place, place, which);
    }
    void click(const std::string& mark) { click(middle(mark)); }
    void drag(Vec2 from, Vec2 to, int which = ImGuiMouseButton_Left) {
        move_to(from);
        button(true, which);
        move_to((from + to) / 2.F);
        move_to(to);
        button(false, which);
    }
    void press(ImGuiKey key, ImGuiKey modifier = ImGuiKey_None) {
        for (const bool down : {true, false}) {
            ImGui::GetIO().AddKeyEvent(modifier, down);
            ImGui::GetIO().AddKeyEvent(key, down);
        }
        settle();
    }
    void type(const std::string& text) {
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        settle();
    }

    template <class T = Transform>
    const T& get(std::string_view name) {
        const World& world = context->app().world();
        return world.get<T>(world.find(name));
    }
    std::vector<std::string> selected() {
        std::vector<std::string> names;
        for (const Handle handle : context->selection().all()) names.push_back(context->label_of(handle));
        return names;
    }

    void (*game)(App&) = builtins;
    Scratch folder, state;
    Preferences preferences;
    std::optional<Context> context;
    std::optional<Shell> shell;
    ViewportPane::Shot shot;
    int pictures = 0;
};

inline constexpr std::string_view two_squares = R"(
    {"name": "Low", "components": {"transform": {"position": [-200, 0]}, "sprite": {"size": [200, 200]}}},
    {"name": "High", "components": {"transform": {"position": [-150, 0]}, "sprite": {"size": [40, 40], "z_order": 1}}})";

MATCHER_P2(IsNear, wanted, tolerance, "") { // NOLINT(readability-identifier-naming)
    *result_listener << "which is " << glm::distance(arg, wanted) << " away";
    return glm::distance(arg, wanted) <= tolerance;
}

} // namespace orrery::editor
