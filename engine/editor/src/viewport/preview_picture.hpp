#pragma once

#include "viewport/editor_camera.hpp"

namespace orrery {
class App;
class World;
struct FramePacket;
} // namespace orrery

namespace orrery::editor {

/// The system that `show_preview` adds, which no game has.
inline constexpr const char* editor_view_system = "EditorView";

struct PictureAids {
    /// In space. The plane's is drawn over the picture.
    bool grid = true;
    bool colliders = true;

    bool operator==(const PictureAids&) const = default;
};

/// Fills the packet of an App that does not run, as the editor's camera sees its world: the plane with the UI where
/// the game's camera has it, or space. Null if the App draws nothing.
const FramePacket* show_preview(App& app, const EditorCamera& camera, Vec2 size, PictureAids aids);

/// Whether more of it is in space than in the plane.
bool is_spatial(const World& world);

} // namespace orrery::editor
