#include "shell/new_frame.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace orrery::editor {
namespace {

bool is_modifier_event(const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key &&
           ((event.Key.Key & ImGuiMod_Mask_) != 0 || ImGui::IsLRModKey(event.Key.Key));
}

bool takes_modifiers(const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_MouseButton ||
           (event.Type == ImGuiInputEventType_Key && event.Key.Down && !is_modifier_event(event));
}

} // namespace

void new_frame() {
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    ImGuiInputEvent* const too_soon =
        std::find_if(std::find_if(queue.begin(), queue.end(), takes_modifiers), queue.end(), is_modifier_event);
    const std::vector<ImGuiInputEvent> later(too_soon, queue.end());
    queue.shrink(static_cast<int>(too_soon - queue.begin()));
    ImGui::NewFrame();
    for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

} // namespace orrery::editor
