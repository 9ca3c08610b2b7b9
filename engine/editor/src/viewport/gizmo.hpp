// The handles that move, rotate and scale: their shapes in the picture, and which of them is under the mouse.
#pragma once

#include "viewport/lens.hpp"

#include <glm/mat3x3.hpp>

#include <cstdint>
#include <vector>

namespace orrery::editor {

enum class Tool : std::uint8_t { Select, Move, Rotate, Scale };

/// An axis, the plane across one, or all that can be seen.
enum class Grip : std::uint8_t { X, Y, Z, YZ, ZX, XY, Middle, None };

constexpr bool is_axis(Grip grip) {
    return grip <= Grip::Z;
}
/// The axis that it is, or that it lies across.
constexpr int axis_of(Grip grip) {
    return static_cast<int>(grip) % 3;
}

struct Gizmo {
    Tool tool = Tool::Move;
    Vec3 origin{0, 0, 0};
    /// Each of length 1.
    glm::mat3 axes{1};
    /// How long an axis looks, in pixels.
    float arm = 80;
};

struct GripShape {
    Grip grip;
    /// For an axis, a line: from the middle outwards or, to rotate, round it. For the others, a convex area.
    std::vector<Vec2> points;
};

/// It leaves out those that are seen end on, as they could not be steered.
std::vector<GripShape> shapes_of(const Gizmo& gizmo, const Lens& lens);
/// An area that holds the pixel, or else the nearest line within `reach`.
Grip grip_at(const std::vector<GripShape>& shapes, Vec2 pixel, float reach);

} // namespace orrery::editor
