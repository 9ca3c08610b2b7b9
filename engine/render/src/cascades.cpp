#include "cascades.hpp"

#include <glm/matrix.hpp>

namespace orrery::render {

// Edges do not crawl as the camera moves, because a map's texels stay where they are in the world: it is fitted to a
// sphere, whose size does not depend on where the camera looks, and it moves by whole texels.
Cascades::Cascades(const Camera& camera, Vec3 light_direction, std::uint32_t map_size) {
    const Vec3 z = light_direction;
    const Vec3 x = glm::normalize(glm::cross(std::abs(z.y) < 0.999F ? Vec3(0, 1, 0) : Vec3(0, 0, 1), z));
    const Vec3 y = glm::cross(z, x);
    const glm::mat3 rotation = glm::transpose(glm::mat3(x, y, z));
    to_light = Mat4(rotation);
    const glm::dvec3 eye = glm::dmat3(rotation) * glm::dvec3(camera.eye);

    const float corner = glm::dot(camera.spread, camera.spread); // squared, at a depth of 1
    for (std::uint32_t i = 0; i < count; ++i) {
        const float from = start(i), to = ends[i];
        const float middle = std::min((from + to) * (1 + corner) / 2, to);
        constexpr float margin = 8; // texels, for the filter and for the rounding below
        const auto size = static_cast<float>(map_size);
        const float radius = std::sqrt((to - middle) * (to - middle) + to * to * corner) * size / (size - 2 * margin);

        const double texel = 2.0 * radius / size;
        const glm::dvec3 in_world = eye + glm::dvec3(rotation * (camera.forward * middle));
        const Vec3 centre = glm::round(in_world / texel) * texel - eye;
        placements[i] = Vec4(radius - centre, 1) / (2 * radius);
        casters[i] = {{Vec4(x, radius - centre.x), Vec4(-x, radius + centre.x), Vec4(y, radius - centre.y),
                       Vec4(-y, radius + centre.y), Vec4(-z, radius + centre.z)}};
    }
}

} // namespace orrery::render
