#include "viewport/editor_camera.hpp"

#include <orrery/view/finite.hpp>
#include <orrery/view/frame_packet.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

Vec3 forward_of(const EditorCamera& camera) {
    const float yaw = glm::radians(camera.yaw), pitch = glm::radians(camera.pitch);
    return -Vec3(std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw));
}

} // namespace

Lens EditorCamera::lens(Vec2 size) const {
    if (flat) return Lens::of_plane(size, centre, zoom);
    const Vec3 forward = forward_of(*this);
    return Lens::of_space(size, {target - forward * distance, forward, fov});
}

void EditorCamera::pan(Vec2 size, Vec2 pixels) {
    const Lens seen = lens(size);
    const Vec3 shift = (seen.up * pixels.y - seen.right * pixels.x) * ((flat ? 1 : distance) / seen.magnification);
    if (flat)
        centre += Vec2(shift);
    else
        target += shift;
}

void EditorCamera::zoom_at(Vec2 size, Vec2 pixel, float factor) {
    pan(size, size / 2.F - pixel);
    if (flat)
        zoom = std::clamp(zoom * factor, least_zoom, most_zoom);
    else
        distance = std::clamp(distance / factor, least_distance, most_distance);
    pan(size, pixel - size / 2.F);
}

void EditorCamera::orbit(Vec2 degrees) {
    yaw = std::remainder(yaw - degrees.x, 360.F);
    pitch = std::clamp(pitch + degrees.y, -steepest_pitch, steepest_pitch);
}

void EditorCamera::look(Vec2 degrees) {
    const Vec3 before = forward_of(*this);
    orbit(degrees);
    target += (forward_of(*this) - before) * distance;
}

void EditorCamera::fly(Vec3 way, float seconds) {
    const Lens seen = lens({1, 1});
    target += (seen.right * way.x + Vec3(0, way.y, 0) + seen.forward * way.z) * (std::max(distance, 2.F) * seconds);
}

void EditorCamera::frame(Vec2 size, const Bounds& box) {
    const Vec3 middle = box.min / 2.F + box.max / 2.F, half = box.max / 2.F - box.min / 2.F;
    if (!finite(middle, half)) return;
    if (flat) {
        centre = middle;
        const float widest = std::max(half.x / size.x, half.y / size.y);
        if (widest > 0) zoom = std::clamp(0.42F / widest, least_zoom, 4.F);
        return;
    }
    target = middle;
    if (half == Vec3(0)) return;
    const Lens seen = lens(size);
    const Vec2 spread = size * (0.45F / seen.magnification);
    float needed = least_distance;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 offset = glm::mix(-half, half, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const Vec2 depths = glm::abs(Vec2(glm::dot(offset, seen.right), glm::dot(offset, seen.up))) / spread;
        needed = std::max(needed, std::max(depths.x, depths.y) - glm::dot(offset, seen.forward));
    }
    distance = std::min(needed, most_distance);
}

} // namespace orrery::editor
