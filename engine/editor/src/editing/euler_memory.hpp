#pragma once

#include <orrery/components/math.hpp>

#include <glm/gtc/quaternion.hpp>

namespace orrery::editor {

/// Many sets of angles give one rotation, and working them out afresh makes Y and Z jump as X passes a pole or half a
/// turn. So the angles that were entered are shown for as long as they describe the rotation.
class EulerMemory {
public:
    Vec3 shown(Quat rotation) {
        if (!describes(degrees_, rotation)) degrees_ = rotation_to_degrees(rotation);
        return degrees_;
    }
    Quat enter(Vec3 degrees) { return rotation_from_degrees(degrees_ = degrees); }

    static bool describes(Vec3 degrees, Quat rotation) {
        const Quat meant = rotation_from_degrees(degrees), given = glm::normalize(rotation);
        return glm::min(glm::length(meant - given), glm::length(meant + given)) < 1e-5F;
    }

private:
    Vec3 degrees_{0};
};

} // namespace orrery::editor
