#pragma once

#include "body_spec.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::physics {

/// The game's space as the solver needs it: in about metres, and for 2D flat.
///
/// The solver's length is the power of two that is next below a metre, and so no number is rounded on its way in or
/// out.
class Space {
public:
    Space() = default;
    /// For 2D, with so many of the game's lengths to a metre.
    static Space plane(float metre) {
        Space space;
        space.planar_ = true;
        space.metre_ = metre;
        space.length_ = std::ldexp(1.0F, std::clamp(std::ilogb(metre), -10, 20));
        space.inward_ = Vec3(1, 1, 0) / space.length_;
        return space;
    }

    bool is_planar() const { return planar_; }
    // In the game's lengths.
    float metre() const { return metre_; }
    float length() const { return length_; }
    /// How deep resting bodies may be in each other. Jolt's own 2 cm shows, and in pixel art even one does.
    float slop() const { return (planar_ ? 0.004F : 0.01F) * length_; }
    /// In a step. One does not hold a tall stack that cannot lean on anything.
    int substeps() const { return planar_ ? 2 : 1; }

    /// A position, or a velocity.
    Vec3 inward(Vec3 value) const { return value * inward_; }
    Vec3 outward(Vec3 value) const { return value * length_; }
    /// In 2D, the turn about Z that points +Y the same way.
    Quat inward(Quat rotation) const {
        if (!planar_ || (rotation.x == 0 && rotation.y == 0)) return rotation;
        const Vec3 up = rotation * Vec3(0, 1, 0);
        return glm::angleAxis(std::hypot(up.x, up.y) > 1e-3F ? std::atan2(-up.x, up.y) : 0, Vec3(0, 0, 1));
    }
    /// What the solver can follow of it.
    Twist confined(const Twist& twist) const {
        return planar_ ? Twist{{twist.linear.x, twist.linear.y, 0}, {0, 0, twist.angular.z}} : twist;
    }

    bool operator==(const Space&) const = default;

private:
    bool planar_ = false;
    float metre_ = 1;
    float length_ = 1;
    Vec3 inward_{1, 1, 1};
};

/// Of a rotation about Z.
inline Point x_axis_of(Quat turn) {
    const double w = turn.w, z = turn.z;
    return Point(w * w - z * z, 2 * w * z) / (w * w + z * z);
}

} // namespace orrery::physics
