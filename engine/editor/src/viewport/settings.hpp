#pragma once

#include "viewport/editor_camera.hpp"
#include "viewport/gizmo.hpp"

#include <filesystem>
#include <map>

namespace orrery::editor {

/// What the user has chosen in the viewport's toolbar.
struct ViewportSettings {
    Tool tool = Tool::Move;
    /// Whether the handles turn with the entity.
    bool local = false;
    bool grid = true, colliders = true, markers = true;
    bool snap = false;
    float pixel_step = 16, metre_step = 0.5F, degree_step = 15, scale_step = 0.1F;

    bool operator==(const ViewportSettings&) const = default;
};

/// By scene, where it was last looked at from.
using Cameras = std::map<std::filesystem::path, EditorCamera>;

} // namespace orrery::editor
