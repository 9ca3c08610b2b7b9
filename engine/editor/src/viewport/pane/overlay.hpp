#pragma once

#include "viewport/gizmo_drag.hpp"
#include "viewport/markers.hpp"

#include <imgui.h>

#include <span>
#include <string_view>

namespace orrery::editor {

/// Draws the editor's aids over the picture, in the current window.
class Overlay {
public:
    /// `corner` is the picture's top left in the window.
    Overlay(const Lens& lens, ImVec2 corner);
    Overlay(const Overlay&) = delete;
    ~Overlay();

    // For the plane
    void grid(float step) const;
    /// What the game's camera shows.
    void screen(const World& world) const;

    void markers(const World& world, std::span<const Marker> all) const;
    /// A selected entity's outline, and how far its light or its camera reaches.
    void selected(const World& world, Entity entity) const;
    void gizmo(const Gizmo& gizmo, std::span<const GripShape> shapes, Grip lit) const;
    /// In the gizmo's place while it is dragged.
    void drag(const GizmoDrag& drag, const Gizmo& now, Vec2 mouse) const;
    void box(Vec2 corner, Vec2 other) const;
    /// A few words on a dark patch, whose top left is there.
    void note(Vec2 at, std::string_view text) const;

private:
    ImVec2 place(Vec2 pixel) const { return corner_ + ImVec2(pixel.x, pixel.y); }
    void line(Vec3 from, Vec3 to, ImU32 tint, float width = 1) const;
    void ring(Vec3 middle, float radius, ImU32 tint) const;
    void reach(const World& world, Entity entity, const Mat4& pose) const;

    const Lens& lens_;
    ImVec2 corner_;
    ImDrawList& list_;
};

} // namespace orrery::editor
