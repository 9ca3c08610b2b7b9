// The viewport's toolbar, and the keys that do the same.
#include "context.hpp"
#include "play/play_session.hpp"
#include "viewport/pane/viewport_pane.hpp"
#include "widgets/widgets.hpp"

#include <imgui_internal.h>

#include <format>

namespace orrery::editor {
namespace {

struct ToolButton {
    Tool tool;
    const char *name, *icon, *tip;
    ImGuiKey key;
};

constexpr ToolButton tool_buttons[] = {{Tool::Select, "tool/select", icon::select, "Select  (Q)", ImGuiKey_Q},
                                       {Tool::Move, "tool/move", icon::move, "Move  (W)", ImGuiKey_W},
                                       {Tool::Rotate, "tool/rotate", icon::rotate, "Rotate  (E)", ImGuiKey_E},
                                       {Tool::Scale, "tool/scale", icon::scale, "Scale  (R)", ImGuiKey_R}};

void tool_switch(const char* name, const char* icon, std::string_view tip, bool& on) {
    if (icon_button(name, icon, tip, on)) on = !on;
}

} // namespace

void ViewportPane::toolbar(Context& context) {
    const ImVec2 top = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + px(8));
    ImGui::GetWindowDrawList()->AddRectFilled(top, top + size, color::pane);
    ImGui::SetCursorScreenPos(top + ImVec2(px(6), px(4)));
    {
        const WithStyle tight(ImGuiStyleVar_ItemSpacing, ImVec2(px(2), 0));
        for (const bool flat : {true, false}) {
            const WithFont bold(Face::Bold, 13);
            const WithStyle as_high(ImGuiStyleVar_FramePadding, ImVec2(0, (size.y - px(8) - ImGui::GetFontSize()) / 2));
            if (icon_button(flat ? "tool/2d" : "tool/3d", flat ? "2D" : "3D", flat ? "The plane  (2)" : "Space  (3)",
                            camera_.flat == flat))
                camera_.flat = flat;
            ImGui::SameLine();
        }
        toolbar_gap();
        for (const ToolButton& button : tool_buttons) {
            if (icon_button(button.name, button.icon, button.tip, settings_.tool == button.tool))
                settings_.tool = button.tool;
            ImGui::SameLine();
        }
        tool_switch("tool/local", icon::cube, "Use the entity's own axes  (T)", settings_.local);
        toolbar_gap();
        tool_switch("tool/snap", icon::magnet, "Snap  (Y). Holding Ctrl does the opposite.", settings_.snap);
        ImGui::SameLine();
        if (icon_button("tool/steps", icon::down, "Steps to snap by")) ImGui::OpenPopup("steps");
        toolbar_gap();
        const WithDisabled while_playing(context.has_game());
        tool_switch("tool/grid", icon::grid, "Grid  (G)", settings_.grid);
        ImGui::SameLine();
        tool_switch("tool/colliders", icon::physics, "Outlines of colliders", settings_.colliders);
        ImGui::SameLine();
        tool_switch("tool/markers", icon::light, "Markers for what has no picture", settings_.markers);
        toolbar_gap();
        if (icon_button("tool/frame", icon::focus, "Frame the selection  (F), or everything  (Home)"))
            frame(context, false);
    }
    if (camera_.flat && !context.has_game()) {
        const std::string zoom = std::format("{:.3g}%", camera_.zoom * 100);
        const std::string shown = camera_.zoom < 9.99F ? zoom : std::format("{:.0f}%", camera_.zoom * 100);
        const WithColor flat(ImGuiCol_Button, 0);
        align_right(px(66));
        if (ImGui::Button((shown + "###zoom").c_str(), {px(60), 0})) camera_.zoom = 1;
        tooltip("Go to 100%");
    } else if (context.has_game()) {
        const char* const state = context.play().running() ? "Playing" : "Paused: edits last until you stop";
        align_right(text_width(state) + px(18));
        badge(state, context.play().running() ? color::good : color::warning);
    }
    snap_menu();
    ImGui::SetCursorScreenPos(top + ImVec2(0, size.y));
    ImGui::Dummy({0, 0});
    ImGui::SetCursorScreenPos(top + ImVec2(0, size.y));
}

void ViewportPane::snap_menu() {
    if (!ImGui::BeginPopup("steps")) return;
    const auto step = [](const char* name, float& value, float speed, const char* format) {
        ImGui::AlignTextToFramePadding();
        label(name, color::dim);
        ImGui::SameLine(px(100));
        ImGui::SetNextItemWidth(px(100));
        const WithId id(name);
        ImGui::DragFloat("##step", &value, speed, 0.001F, 4096, format, ImGuiSliderFlags_AlwaysClamp);
    };
    step("Move in 2D", settings_.pixel_step, 1, "%g px");
    step("Move in 3D", settings_.metre_step, 0.05F, "%g m");
    step("Rotate", settings_.degree_step, 1, "%g°");
    step("Scale", settings_.scale_step, 0.01F, "× %g");
    ImGui::EndPopup();
}

void ViewportPane::tool_keys(Context& context) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || ImGui::IsAnyItemActive() || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) return;
    const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyChordPressed(key); };
    for (const ToolButton& button : tool_buttons)
        if (pressed(button.key)) settings_.tool = button.tool;
    if (pressed(ImGuiKey_T)) settings_.local = !settings_.local;
    if (pressed(ImGuiKey_Y)) settings_.snap = !settings_.snap;
    if (pressed(ImGuiKey_G)) settings_.grid = !settings_.grid;
    if (pressed(ImGuiKey_2) || pressed(ImGuiKey_3)) camera_.flat = pressed(ImGuiKey_2);
    if (pressed(ImGuiKey_F) && !context.has_game()) frame(context, false);

    // Lists have uses of their own for these.
    if (!ImGui::IsWindowFocused()) return;
    if (pressed(ImGuiKey_Home) && !context.has_game()) frame(context, true);
    if (pressed(ImGuiKey_Escape)) context.selection().clear();
    const auto way = [](ImGuiKey more, ImGuiKey less) {
        return int{ImGui::IsKeyPressed(more)} - int{ImGui::IsKeyPressed(less)};
    };
    const Vec2 arrows(way(ImGuiKey_RightArrow, ImGuiKey_LeftArrow), way(ImGuiKey_UpArrow, ImGuiKey_DownArrow));
    if (arrows != Vec2(0)) nudge(context, arrows);
}

void ViewportPane::nudge(Context& context, Vec2 way) {
    const std::optional<Gizmo> gizmo = gizmo_for(context, Tool::Move, false, lens_.flat);
    if (!gizmo) return;
    float step = steps_now(settings_, lens_.flat).length;
    if (step == 0) step = lens_.flat ? 1 : 0.1F;
    if (ImGui::GetIO().KeyShift) step *= 10;
    // In space it goes over the ground, along the axes that are nearest to right and to away.
    const Vec3 right = std::abs(lens_.right.x) >= std::abs(lens_.right.z) ? Vec3(glm::sign(lens_.right.x), 0, 0)
                                                                          : Vec3(0, 0, glm::sign(lens_.right.z));
    const Vec3 shift = lens_.flat ? Vec3(way, 0) : right * way.x + Vec3(right.z, 0, -right.x) * way.y;
    SelectionDrag(context, *gizmo, lens_.flat).apply({.shift = shift * step});
}

} // namespace orrery::editor
