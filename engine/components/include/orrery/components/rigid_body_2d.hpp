#pragma once

#include <orrery/components/body_type.hpp>
#include <orrery/components/math.hpp>

namespace orrery {

/// Makes an entity a body in the XY plane, in the shape of its Collider2D; without one it moves and touches nothing.
/// Editing a field updates the body, and editing its Transform teleports it.
struct RigidBody2D {
    BodyType body_type = BodyType::Dynamic;
    float mass = 1;
    float gravity_scale = 1;
    float linear_damping = 0;
    float angular_damping = 0;
    bool fixed_rotation = false;
    bool ccd = false;
    bool can_sleep = true;
    Vec2 velocity{0, 0};
    float angular_velocity = 0;

    static void describe(reflect::Describe<RigidBody2D>& type);
};

} // namespace orrery
