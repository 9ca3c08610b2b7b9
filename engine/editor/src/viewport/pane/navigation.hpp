#pragma once

#include "viewport/editor_camera.hpp"

#include <imgui.h>

namespace orrery::editor {

/// Steers the camera by the mouse and the keys. The last item is the picture, and `mouse` is in its pixels.
/// True while a button is held for that.
bool navigate(EditorCamera& camera, Vec2 size, Vec2 mouse);

/// The three axes as the camera sees them, around that point of the window. A click on one looks along it.
void compass(EditorCamera& camera, ImVec2 middle);

} // namespace orrery::editor
