#include "viewport/lens.hpp"

#include <orrery/view/finite.hpp>
#include <orrery/view/frame_packet.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr float nearest_depth = 0.01F;

/// A point as pixels from the middle, each times the divisor in z. Lines stay straight in these terms.
glm::dvec3 undivided(const Lens& lens, Vec3 point) {
    const glm::dvec3 offset = glm::dvec3(point) - glm::dvec3(lens.eye);
    return {glm::dot(offset, glm::dvec3(lens.right)) * lens.magnification,
            -glm::dot(offset, glm::dvec3(lens.up)) * lens.magnification,
            lens.flat ? 1 : glm::dot(offset, glm::dvec3(lens.forward))};
}

Vec2 divided(const Lens& lens, glm::dvec3 point) {
    return Vec2(point.x / point.z, point.y / point.z) + lens.size / 2.F;
}

} // namespace

Lens Lens::of_plane(Vec2 size, Vec2 centre, float pixels_per_unit, float rotation) {
    const float cos = std::cos(rotation), sin = std::sin(rotation);
    return {.size = size,
            .eye = Vec3(centre, 0),
            .right = {cos, sin, 0},
            .up = {-sin, cos, 0},
            .magnification = pixels_per_unit};
}

Lens Lens::of_space(Vec2 size, const Viewpoint& view) {
    const Vec3 right = glm::normalize(glm::cross(view.forward, Vec3(0, 1, 0)));
    return {false,
            size,
            view.eye,
            right,
            glm::cross(right, view.forward),
            view.forward,
            size.y / 2 / std::tan(glm::radians(view.fov) / 2)};
}

Ray Lens::ray(Vec2 pixel) const {
    const Vec2 offset = (pixel - size / 2.F) / magnification;
    const Vec3 aside = right * offset.x - up * offset.y;
    return flat ? Ray{eye + aside, forward} : Ray{eye, glm::normalize(forward + aside)};
}

std::optional<Vec2> Lens::project(Vec3 point) const {
    const glm::dvec3 seen = undivided(*this, point);
    if (!(seen.z >= nearest_depth)) return {};
    const Vec2 pixel = divided(*this, seen);
    return finite(pixel) ? std::optional(pixel) : std::nullopt;
}

std::optional<std::array<Vec2, 2>> Lens::project(Vec3 from, Vec3 to) const {
    if (!finite(from, to)) return {};
    const glm::dvec3 a = undivided(*this, from), b = undivided(*this, to);
    const glm::dvec2 reach = glm::dvec2(size) / 2.0 + 4.0;
    const glm::dvec4 walls[] = {
        {0, 0, 1, -nearest_depth}, {1, 0, reach.x, 0}, {-1, 0, reach.x, 0}, {0, 1, reach.y, 0}, {0, -1, reach.y, 0}};
    double start = 0, end = 1;
    for (const glm::dvec4& wall : walls) {
        const double at_a = glm::dot(wall, glm::dvec4(a, 1)), at_b = glm::dot(wall, glm::dvec4(b, 1));
        if (at_a < 0 && at_b < 0) return {};
        if (at_a < 0) start = std::max(start, at_a / (at_a - at_b));
        if (at_b < 0) end = std::min(end, at_a / (at_a - at_b));
    }
    if (start > end) return {};
    return std::array{divided(*this, a + (b - a) * start), divided(*this, a + (b - a) * end)};
}

float Lens::pixel_at(Vec3 point) const {
    return (flat ? 1 : std::max(glm::dot(point - eye, forward), nearest_depth)) / magnification;
}

Vec3 Lens::sight_of(Vec3 point) const {
    return flat || point == eye ? forward : glm::normalize(point - eye);
}

std::optional<Vec3> Lens::on_plane(Vec2 pixel, Vec3 point, Vec3 normal) const {
    const auto [from, along] = ray(pixel);
    const float approach = glm::dot(along, normal);
    if (!(std::abs(approach) > 1e-3F)) return {};
    const float distance = glm::dot(point - from, normal) / approach;
    if (!flat && distance <= 0) return {};
    return from + along * distance;
}

} // namespace orrery::editor
