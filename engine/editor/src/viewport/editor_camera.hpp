#pragma once

#include "viewport/lens.hpp"

namespace orrery {
struct Bounds;
}

namespace orrery::editor {

/// Where the viewport looks from. It has a place in the plane and one in space, and uses one at a time.
struct EditorCamera {
    static constexpr float fov = 45;
    static constexpr float least_zoom = 1e-3F, most_zoom = 512, least_distance = 0.1F, most_distance = 1e5F;
    /// The renderer's views go no steeper.
    static constexpr float steepest_pitch = 89;

    bool flat = true;

    Vec2 centre{0, 0};
    /// Pixels to a unit.
    float zoom = 1;

    /// What it orbits. The angles are in degrees, as a Camera3D's.
    Vec3 target{0, 0, 0};
    float yaw = 35, pitch = 28, distance = 12;

    Lens lens(Vec2 size) const;

    /// So that the picture follows a mouse which moves by so many pixels.
    void pan(Vec2 size, Vec2 pixels);
    /// Comes closer by a factor. What is at the pixel stays there.
    void zoom_at(Vec2 size, Vec2 pixel, float factor);
    /// The first goes round the target, and the second turns on the spot.
    void orbit(Vec2 degrees);
    void look(Vec2 degrees);
    /// To the right, the world's up and ahead. The speed follows the distance to the target.
    void fly(Vec3 way, float seconds);
    /// Shows all of the box. For a mere point it keeps its zoom.
    void frame(Vec2 size, const Bounds& box);

    bool operator==(const EditorCamera&) const = default;
};

} // namespace orrery::editor
