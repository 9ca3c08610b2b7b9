#include <orrery/components/math.hpp>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace orrery {

Quat rotation_from_degrees(Vec3 degrees) {
    const glm::dvec3 angles = glm::radians(glm::dvec3(degrees));
    return Quat(glm::angleAxis(angles.z, glm::dvec3(0, 0, 1)) * glm::angleAxis(angles.y, glm::dvec3(0, 1, 0)) *
                glm::angleAxis(angles.x, glm::dvec3(1, 0, 0)));
}

Vec3 rotation_to_degrees(Quat rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double cos_y = std::hypot(m[0][0], m[0][1]);
    glm::dvec3 angles(std::atan2(m[1][2], m[2][2]), std::atan2(-m[0][2], cos_y), std::atan2(m[0][1], m[0][0]));
    // At a quarter turn about Y the other two axes coincide, and only their sum is known.
    if (cos_y < 1e-6) angles = {0, angles.y, std::atan2(-m[1][0], m[1][1])};
    // Rounding hides the float's noise, so that 90 is shown as 90; adding 0 turns -0 into 0.
    return Vec3(glm::round(glm::degrees(angles) * 1e4) / 1e4 + 0.0);
}

} // namespace orrery
