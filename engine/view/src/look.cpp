#include "look.hpp"

#include <orrery/components/unit_vector.hpp>
#include <orrery/view/finite.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::view {

Vec3 forward_of(Angles angles) {
    const double yaw = glm::radians<double>(angles.yaw);
    const double pitch = glm::radians<double>(std::clamp(angles.pitch, -max_pitch, max_pitch));
    const glm::dvec3 back(std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw));
    return Vec3(0) - Vec3(back); // which, unlike negating, never gives -0
}

Angles angles_of(Vec3 forward) {
    const Vec3 back = Vec3(0) - forward;
    return {glm::degrees(std::atan2(back.x, back.z)), glm::degrees(std::asin(std::clamp(back.y, -1.F, 1.F)))};
}

Viewpoint drawable(const Viewpoint& view, const Viewpoint& fallback) {
    const std::optional<Vec3> forward = unit_vector(view.forward);
    if (!forward || !finite(view.eye, view.fov)) return fallback;
    const Angles angles = angles_of(*forward);
    return {view.eye, std::abs(angles.pitch) > max_pitch ? forward_of(angles) : *forward,
            std::clamp(view.fov, 1.F, 179.F), view.viewer};
}

Angles steer(Angles angles, const Input& input, const Steering& steering) {
    const Offset mouse = input.mouse_delta();
    const float yaw_rate = std::clamp(steering.keys.yaw - input.axis(PadAxis::RightX), -1.F, 1.F);
    const float pitch_rate = std::clamp(steering.keys.pitch + input.axis(PadAxis::RightY), -1.F, 1.F);
    float yaw = angles.yaw + (yaw_rate * steering.degrees - mouse.x * steering.degrees_a_pixel);
    const float pitch = angles.pitch + (pitch_rate * steering.degrees + mouse.y * steering.degrees_a_pixel);
    if (!finite(yaw, pitch)) return angles;
    // Whole turns are dropped before they cost the float its fine steps.
    if (std::abs(yaw) > 3600) yaw = std::fmod(yaw, 360.F);
    return {yaw, pitch == angles.pitch ? pitch : std::clamp(pitch, -max_pitch, max_pitch)};
}

} // namespace orrery::view
