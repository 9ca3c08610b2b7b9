// What is dragged from one pane to another.
#pragma once

#include "document/handle.hpp"

#include <imgui.h>

#include <cstring>
#include <string_view>

namespace orrery::editor {

/// The type of the payload that the Assets pane drags: a path as content gives it, without a final zero.
inline constexpr const char* asset_payload = "orrery-asset";
/// The same for the Scene Tree: a Handle.
inline constexpr const char* entity_payload = "orrery-entity";

/// Empty if no file is being dragged.
inline std::string_view dragged_asset() {
    const ImGuiPayload* const payload = ImGui::GetDragDropPayload();
    if (!payload || !payload->IsDataType(asset_payload)) return {};
    return {static_cast<const char*>(payload->Data), static_cast<std::size_t>(payload->DataSize)};
}

/// Null if no entity is being dragged.
inline Handle dragged_entity() {
    Handle handle;
    if (const ImGuiPayload* const payload = ImGui::GetDragDropPayload(); payload && payload->IsDataType(entity_payload))
        std::memcpy(&handle, payload->Data, sizeof handle);
    return handle;
}

} // namespace orrery::editor
