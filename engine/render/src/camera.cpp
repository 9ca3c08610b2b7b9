#include "camera.hpp"

#include <orrery/components/unit_vector.hpp>

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace orrery::render {

Camera::Camera(const Viewpoint& view, float aspect)
    : eye(view.eye),
      forward(unit_vector(view.forward).value_or(Vec3(0, 0, -1))),
      right(unit_vector(glm::cross(forward, Vec3(0, 1, 0))).value_or(Vec3(1, 0, 0))),
      up(glm::cross(right, forward)),
      spread(Vec2(aspect, 1) * std::tan(glm::radians(std::clamp(view.fov, 0.01F, 179.0F)) / 2)) {}

Mat4 Camera::view_projection() const {
    // By rows. Vulkan's y goes down the picture.
    return glm::transpose(
        Mat4(Vec4(right / spread.x, 0), Vec4(-up / spread.y, 0), Vec4(0, 0, 0, near), Vec4(forward, 0)));
}

Volume Camera::volume() const {
    const auto side = [&](Vec3 inward, float slope) { return Vec4(glm::normalize(inward + forward * slope), 0); };
    return {
        {side(right, spread.x), side(-right, spread.x), side(up, spread.y), side(-up, spread.y), Vec4(forward, -near)}};
}

} // namespace orrery::render
