#include "viewport/gizmo_drag.hpp"

#include <orrery/view/finite.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

/// Takes off the dust of arithmetic, which would end up in the file. What has not really changed stays as it was.
Vec3 tidied(Vec3 value, Vec3 before) {
    for (int i = 0; i < 3; ++i) {
        const float step = round_step(std::max(std::abs(value[i]), 1.F) * 1e-5F);
        value[i] = std::abs(value[i] - before[i]) < step / 2 ? before[i] : snapped(value[i], step);
    }
    return finite(value) ? value : before;
}

Vec3 dragging_plane(const Gizmo& gizmo, Grip grip, const Lens& lens) {
    if (lens.flat || grip == Grip::Middle) return lens.forward;
    const Vec3 axis = gizmo.axes[axis_of(grip)], sight = lens.sight_of(gizmo.origin);
    if (is_axis(grip)) return glm::normalize(sight - axis * glm::dot(sight, axis));
    return glm::normalize(glm::cross(gizmo.axes[(axis_of(grip) + 1) % 3], gizmo.axes[(axis_of(grip) + 2) % 3]));
}

} // namespace

float snapped(float value, float step) {
    if (!(step > 0)) return value;
    // A tenth is not a float, and its multiples would be a little off.
    const double inverse = std::round(1.0 / step), count = std::round(static_cast<double>(value) / step);
    const bool divides_one = std::abs(inverse * step - 1) < 1e-6;
    return static_cast<float>(divides_one ? count / inverse : count * step) + 0.F;
}

float round_step(float length) {
    return static_cast<float>(std::pow(10.0, std::floor(std::log10(static_cast<double>(length)) + 1e-6)));
}

Transform moved(const Transform& start, const Mat4& parent, const Gizmo& gizmo, const Motion& motion) {
    Transform result = start;
    const glm::dmat3 outer{glm::mat3(parent)}, inner = glm::inverse(outer);
    const float angle = glm::radians(motion.degrees);

    const Vec3 arm = Vec3(parent * Vec4(start.position, 1)) - gizmo.origin;
    Vec3 shift = motion.shift;
    if (angle != 0) shift += glm::angleAxis(angle, motion.axis) * arm - arm;
    if (motion.factors != Vec3(1)) shift += gizmo.axes * ((motion.factors - 1.F) * (glm::inverse(gizmo.axes) * arm));
    result.position = tidied(glm::dvec3(start.position) + inner * glm::dvec3(shift), start.position);
    result.scale = tidied(start.scale * motion.factors, start.scale);

    const Vec3 axis = glm::normalize(inner * glm::dvec3(motion.axis));
    // In a mirror, things turn the other way.
    if (angle != 0 && finite(axis))
        result.rotation =
            glm::normalize(glm::angleAxis(glm::determinant(outer) < 0 ? -angle : angle, axis) * start.rotation);
    return result;
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, Grip grip, const Lens& lens, Vec2 pixel)
    : gizmo_(gizmo),
      grip_(grip),
      first_pixel_(pixel),
      last_pixel_(pixel),
      normal_(dragging_plane(gizmo, grip, lens)),
      held_(lens.on_plane(pixel, gizmo.origin, normal_)) {}

const Motion& GizmoDrag::follow(const Lens& lens, Vec2 pixel, const Steps& steps) {
    if (gizmo_.tool == Tool::Rotate)
        turn(lens, pixel, steps.degrees > 0 ? steps.degrees : 0.1F);
    else if (gizmo_.tool == Tool::Scale)
        stretch(lens, pixel, steps.factor > 0 ? steps.factor : 0.01F);
    else
        shift(lens, pixel, steps.length > 0 ? steps.length : round_step(2 * lens.pixel_at(gizmo_.origin)));
    last_pixel_ = pixel;
    return motion_;
}

void GizmoDrag::shift(const Lens& lens, Vec2 pixel, float step) {
    const std::optional<Vec3> now = lens.on_plane(pixel, gizmo_.origin, normal_);
    if (!now || !held_) return;
    const glm::mat3 axes = grip_ == Grip::Middle ? glm::mat3(1) : gizmo_.axes;
    const Vec3 way = *now - *held_, parts = glm::inverse(axes) * way;
    Vec3 shift(0);
    for (int i = 0; i < 3; ++i) {
        const bool free = grip_ == Grip::Middle ? !lens.flat || i < 2 : (i == axis_of(grip_)) == is_axis(grip_);
        if (!free) continue;
        // Along one of the world's axes it lands on the grid, and along any other it goes by whole steps.
        const Vec3 axis = axes[i];
        const bool upright = std::max({std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)}) > 0.999999F;
        const float from = upright ? glm::dot(gizmo_.origin, axis) : 0;
        shift += axis * (snapped(from + (is_axis(grip_) ? glm::dot(way, axis) : parts[i]), step) - from);
    }
    if (finite(shift)) motion_.shift = shift;
}

void GizmoDrag::turn(const Lens& lens, Vec2 pixel, float step) {
    const std::optional<Vec2> middle = lens.project(gizmo_.origin);
    if (!middle) return;
    const Vec2 from = last_pixel_ - *middle, to = pixel - *middle;
    swept_ += glm::degrees(std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to)));
    motion_.axis = gizmo_.axes[axis_of(grip_)];
    // Clockwise in the picture is positive about an axis that points away.
    motion_.degrees = snapped(glm::dot(motion_.axis, lens.sight_of(gizmo_.origin)) > 0 ? swept_ : -swept_, step);
}

void GizmoDrag::stretch(const Lens& lens, Vec2 pixel, float step) {
    const Vec2 way = pixel - first_pixel_;
    if (grip_ == Grip::Middle) {
        const float doublings = std::clamp((way.x - way.y) / gizmo_.arm, -10.F, 10.F);
        const float factor = std::max(snapped(std::exp2(doublings), step), step);
        motion_.factors = {factor, factor, lens.flat ? 1 : factor};
        return;
    }
    const std::optional<Vec2> middle = lens.project(gizmo_.origin);
    const std::optional<Vec2> tip =
        lens.project(gizmo_.origin + gizmo_.axes[axis_of(grip_)] * gizmo_.arm * lens.pixel_at(gizmo_.origin));
    if (!middle || !tip || *tip == *middle) return;
    const Vec2 along = glm::normalize(*tip - *middle);
    const float exact = 1 + glm::dot(way, along) / std::max(glm::dot(first_pixel_ - *middle, along), gizmo_.arm / 4);
    // No factor could bring back a scale of nothing.
    motion_.factors[axis_of(grip_)] = std::copysign(std::max(std::abs(snapped(exact, step)), step), exact);
}

} // namespace orrery::editor
