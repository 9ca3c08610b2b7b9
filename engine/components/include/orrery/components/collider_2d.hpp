#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/shape_2d.hpp>

namespace orrery {

/// The groups that a collider is in, and accepts, unless it says otherwise.
inline constexpr std::uint32_t default_collision_groups = 0xFFFF;

/// An entity's shape to 2D physics. It follows the scale, and without a RigidBody2D it is static.
struct Collider2D {
    Shape2D shape{};
    Vec2 offset{0, 0};
    bool is_sensor = false;
    float friction = 0.5F;
    float restitution = 0;
    float density = 1;
    /// Two colliders meet if each one's filter has a bit of the other's membership.
    std::uint32_t collision_membership = default_collision_groups;
    std::uint32_t collision_filter = default_collision_groups;
    bool one_way = false;
    Color debug_color{0, 1, 0, 1};

    static void describe(reflect::Describe<Collider2D>& type);
};

} // namespace orrery
