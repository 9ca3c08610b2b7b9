#include "viewport/pane/navigation.hpp"

#include "widgets/widgets.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

float held_axis(ImGuiKey more, ImGuiKey less) {
    return static_cast<float>(int{ImGui::IsKeyDown(more)} - int{ImGui::IsKeyDown(less)});
}

} // namespace

bool navigate(EditorCamera& camera, Vec2 size, Vec2 mouse) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) camera.zoom_at(size, mouse, std::exp2(io.MouseWheel / 4));
    if (ImGui::IsItemHovered() && io.MouseWheelH != 0) camera.pan(size, {io.MouseWheelH * px(30), 0});
    if (!ImGui::IsItemActive()) return false;

    const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left), space = left && ImGui::IsKeyDown(ImGuiKey_Space);
    const bool right = ImGui::IsMouseDown(ImGuiMouseButton_Right);
    if (!right && !space && !ImGui::IsMouseDown(ImGuiMouseButton_Middle) && !(left && io.KeyAlt)) return false;
    // The way to where the button went down is no part of the drag.
    const Vec2 way = ImGui::IsItemActivated() ? Vec2(0) : Vec2(io.MouseDelta.x, io.MouseDelta.y);
    if (camera.flat || space || (io.KeyShift && !right)) {
        camera.pan(size, way);
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    } else if (right) {
        camera.look(way * (20 / px(100)));
        camera.fly(
            {held_axis(ImGuiKey_D, ImGuiKey_A), held_axis(ImGuiKey_E, ImGuiKey_Q), held_axis(ImGuiKey_W, ImGuiKey_S)},
            std::min(io.DeltaTime, 0.1F) * (io.KeyShift ? 3.F : 1.F));
    } else {
        camera.orbit(way * (35 / px(100)));
    }
    return true;
}

void compass(EditorCamera& camera, ImVec2 middle) {
    struct End {
        Vec3 axis;
        float yaw, pitch;
        const char* name;
        int number;
    };
    End ends[] = {{{1, 0, 0}, 90, 0, "X", 0},    {{0, 1, 0}, 0, 89, "Y", 1},    {{0, 0, 1}, 0, 0, "Z", 2},
                  {{-1, 0, 0}, -90, 0, "-X", 0}, {{0, -1, 0}, 0, -89, "-Y", 1}, {{0, 0, -1}, 180, 0, "-Z", 2}};
    const Lens lens = camera.lens({1, 1});
    std::ranges::sort(ends, std::greater(), [&](const End& end) { return glm::dot(end.axis, lens.forward); });

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const WithFont small(Face::Bold, 12);
    const float radius = px(8);
    list.AddCircleFilled(middle, px(42), color::faded(color::backdrop, 0.35F));
    for (const End& end : ends) {
        const ImVec2 at = middle + ImVec2(glm::dot(end.axis, lens.right), -glm::dot(end.axis, lens.up)) * px(30);
        ImGui::SetCursorScreenPos(at - ImVec2(radius, radius));
        ImGui::SetNextItemAllowOverlap();
        if (ImGui::InvisibleButton(end.name, {2 * radius, 2 * radius})) {
            camera.yaw = end.yaw;
            camera.pitch = end.pitch;
        }
        if (marking()) mark(std::string("compass/") + end.name);
        const ImU32 tint = ImGui::IsItemHovered() ? color::text : color::axis[end.number];
        if (end.axis[end.number] < 0) {
            list.AddCircleFilled(at, radius * 0.75F, color::faded(tint, 0.45F));
            continue;
        }
        list.AddLine(middle, at, tint, px(2));
        list.AddCircleFilled(at, radius, tint);
        list.AddText(at - ImGui::CalcTextSize(end.name) * 0.5F + ImVec2(0.5F, 0.5F), color::backdrop, end.name);
    }
}

} // namespace orrery::editor
