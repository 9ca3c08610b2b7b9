#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>
#include <orrery/components/shape_3d.hpp>

namespace orrery {

/// What physics takes an entity's shape to be. It follows the entity's scale, and without a RigidBody3D is static.
struct Collider3D {
    Shape3D shape = Shape3D::Box;
    Vec3 half_extents{0.5F, 0.5F, 0.5F};
    float radius = 0.5F;
    float half_height = 0.5F;
    bool is_sensor = false;
    Color debug_color{0, 1, 0, 1};

    static void describe(reflect::Describe<Collider3D>& type);
};

} // namespace orrery
