#pragma once

#include <orrery/components/body_type.hpp>
#include <orrery/components/math.hpp>

namespace orrery {

/// Makes an entity a body, in the shape of its Collider3D; without one it moves and touches nothing.
/// Editing a field updates the body, and editing its Transform teleports it.
struct RigidBody3D {
    BodyType body_type = BodyType::Dynamic;
    float mass = 0;
    float friction = 0.5F;
    float restitution = 0.3F;
    float linear_damping = 0.05F;
    float angular_damping = 0.05F;
    float gravity_factor = 1;
    Vec3 velocity{0, 0, 0};
    Vec3 angular_velocity{0, 0, 0};

    static void describe(reflect::Describe<RigidBody3D>& type);
};

} // namespace orrery
