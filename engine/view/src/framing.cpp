#include "framing.hpp"

#include <orrery/view/finite.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::view {
namespace {

/// A larger viewport is drawn at a lower resolution.
constexpr float max_target_side = 4096;

bool positive(float number) {
    return finite(number) && number > 0;
}

} // namespace

std::string_view fault_of(const Camera2D& camera) {
    if (!positive(camera.zoom)) return "camera.zoom";
    if (!positive(camera.viewport_width)) return "camera.viewport_width";
    if (!positive(camera.viewport_height)) return "camera.viewport_height";
    if (camera.pixel_size != 0 && !positive(camera.pixel_size)) return "camera.pixel_size";
    if (!finite(camera.offset)) return "camera.offset";
    return {};
}

// By slot and not by row, so that a camera stays active when its entity gains or loses a component.
bool outranks(Entity entity, const Camera2D& camera, Entity other_entity, const Camera2D& other) {
    if (camera.is_active != other.is_active) return camera.is_active;
    return camera.priority != other.priority ? camera.priority > other.priority : entity < other_entity;
}

Entity screen_camera(Cameras2D cameras) {
    Entity best;
    const Camera2D* best_camera = nullptr;
    for (const auto [entity, camera] : cameras) {
        if (!camera.is_active || !camera.target.empty() || !fault_of(camera).empty()) continue;
        if (best_camera && !outranks(entity, camera, best, *best_camera)) continue;
        best = entity;
        best_camera = &camera;
    }
    return best;
}

void frame(View2D& view, Vec2 screen) {
    view.size = screen;
    view.centre = Vec2(0);
    view.rotation = 0;
    view.pixels_per_unit = view.pixel_size = 1;
}

void frame(View2D& view, const Camera2D& camera, const Mat4& pose, Vec2 screen) {
    const Vec2 viewport(camera.viewport_width, camera.viewport_height);
    const float shrink = std::min(1.F, max_target_side / std::max(viewport.x, viewport.y));
    frame(view, camera.target.empty() ? screen : glm::max(glm::round(viewport * shrink), 1.F));

    const glm::dvec2 fits = glm::dvec2(view.size) / glm::dvec2(viewport);
    const double block = camera.pixel_size > 0 ? camera.pixel_size : 1;
    double scale = std::min(fits.x, fits.y) * camera.zoom;
    if (camera.integer_scale && scale * block >= 1) scale = std::floor(scale * block + 1e-4) / block;
    scale = std::clamp(scale, 1e-6, 1e6);
    view.pixels_per_unit = static_cast<float>(scale);
    if (camera.pixel_size > 0)
        view.pixel_size = static_cast<float>(std::clamp<double>(scale * block, 1, std::max(view.size.x, view.size.y)));

    Vec2 centre = Vec2(pose[3]) + camera.offset;
    if (camera.pixel_size > 0) centre = glm::floor(glm::dvec2(centre) / block + 0.5) * block;
    if (!finite(pose, centre)) return;
    view.centre = centre;
    // By the Y axis, so that a parent which is mirrored to face left does not turn the view over.
    if (pose[1].x != 0 || pose[1].y < 0) view.rotation = std::atan2(-pose[1].x, pose[1].y);
}

} // namespace orrery::view
