#pragma once

#include "body_spec.hpp"

#include <optional>

namespace orrery::physics {

/// A joint in the plane, as plain data in the game's lengths. It belongs to one body, and is seen from its target.
struct JointSpec {
    enum class Kind : std::uint8_t { Hinge, Weld, Slider, Rope, Spring };
    /// What can change without the solver's losing what it has learnt of the joint.
    struct Drive {
        float speed = 0;
        float strength = 0; ///< the motor's greatest force or torque
        float break_force = 0;

        bool operator==(const Drive&) const = default;
    };

    Kind kind = Kind::Hinge;
    Handle target = no_body;
    /// From each body's origin, along its axes.
    Vec2 anchor{0, 0};
    Vec2 target_anchor{0, 0};
    Vec2 axis{1, 0};
    float rest_angle = 0;
    std::optional<Vec2> limits{};
    float length = 0;
    float stiffness = 0;
    float damping = 0;
    bool collides = false;
    Drive drive{};

    bool operator==(const JointSpec&) const = default;
};

struct BrokenJoint {
    Handle target = no_body;
    float force = 0;
};

} // namespace orrery::physics
