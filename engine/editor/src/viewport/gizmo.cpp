#include "viewport/gizmo.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>
#include <span>

namespace orrery::editor {
namespace {

struct GripMaker {
    const Gizmo& gizmo;
    const Lens& lens;
    float length = gizmo.arm * lens.pixel_at(gizmo.origin);
    Vec3 sight = lens.sight_of(gizmo.origin);
    std::vector<GripShape> shapes{};

    /// The offsets are in arms.
    void add(int grip, std::span<const Vec3> offsets) {
        GripShape shape{static_cast<Grip>(grip), {}};
        for (const Vec3 offset : offsets) {
            const std::optional<Vec2> pixel = lens.project(gizmo.origin + offset * length);
            if (!pixel) return;
            shape.points.push_back(*pixel);
        }
        shapes.push_back(std::move(shape));
    }

    void add_square(int grip, Vec3 middle, Vec3 u, Vec3 v) {
        add(grip, std::array{middle - u - v, middle + u - v, middle + u + v, middle - u + v});
    }

    void add_arms() {
        add_square(static_cast<int>(Grip::Middle), Vec3(0), lens.right * 0.085F, lens.up * 0.085F);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 along = gizmo.axes[axis], u = gizmo.axes[(axis + 1) % 3], v = gizmo.axes[(axis + 2) % 3];
            const float facing = std::abs(glm::dot(along, sight));
            if (facing < 0.985F) add(axis, std::array{along * 0.16F, along});
            if (gizmo.tool == Tool::Move && !lens.flat && facing > 0.25F)
                add_square(3 + axis, (u + v) * 0.38F, u * 0.1F, v * 0.1F);
        }
    }

    void add_ring(int axis) {
        const Vec3 normal = gizmo.axes[axis];
        // Unless it faces the eye only the near half shows, which keeps the three apart.
        const bool whole = std::abs(glm::dot(normal, sight)) > 0.95F;
        const Vec3 aside = glm::normalize(glm::cross(normal, whole ? lens.up : sight)),
                   near = glm::cross(normal, aside);
        constexpr int steps = 32;
        std::vector<Vec3> points;
        for (int step = 0; step <= (whole ? 2 * steps : steps); ++step) {
            const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / steps;
            points.push_back(aside * std::cos(angle) + near * std::sin(angle));
        }
        add(axis, points);
    }
};

bool holds_pixel(const std::vector<Vec2>& corners, Vec2 pixel) {
    std::size_t to_the_left = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners[(i + 1) % corners.size()] - corners[i], offset = pixel - corners[i];
        to_the_left += side.x * offset.y > side.y * offset.x;
    }
    return to_the_left == 0 || to_the_left == corners.size();
}

} // namespace

std::vector<GripShape> shapes_of(const Gizmo& gizmo, const Lens& lens) {
    GripMaker maker{gizmo, lens};
    if (gizmo.tool == Tool::Rotate)
        for (int axis = lens.flat ? 2 : 0; axis < 3; ++axis) maker.add_ring(axis);
    else if (gizmo.tool != Tool::Select)
        maker.add_arms();
    return std::move(maker.shapes);
}

Grip grip_at(const std::vector<GripShape>& shapes, Vec2 pixel, float reach) {
    Grip nearest = Grip::None;
    for (const auto& [grip, points] : shapes) {
        if (!is_axis(grip) && holds_pixel(points, pixel)) return grip;
        for (std::size_t i = 1; is_axis(grip) && i < points.size(); ++i) {
            const Vec2 along = points[i] - points[i - 1];
            const float part = std::clamp(glm::dot(pixel - points[i - 1], along) / glm::dot(along, along), 0.F, 1.F);
            if (const float distance = glm::distance(pixel, points[i - 1] + along * part); distance < reach) {
                reach = distance;
                nearest = grip;
            }
        }
    }
    return nearest;
}

} // namespace orrery::editor
