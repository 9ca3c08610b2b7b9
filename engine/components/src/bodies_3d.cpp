#include <orrery/components/collider_3d.hpp>
#include <orrery/components/movable.hpp>
#include <orrery/components/rigid_body_3d.hpp>

namespace orrery {

// Physics holds values that code has set to these same ranges.

void RigidBody3D::describe(reflect::Describe<RigidBody3D>& type) {
    type.category("Physics").doc("A body in the shape of the entity's collider_3d. Without one it touches nothing.");
    type.field(&RigidBody3D::body_type)
        .doc("Dynamic is moved by physics; Kinematic by its transform, parent or velocity, and nothing stops it.");
    type.field(&RigidBody3D::mass).range(0, 1e12).doc("Kilograms. With 0, that of as much water.");
    type.field(&RigidBody3D::friction).range(0, 1e3).doc("Two that touch have the geometric mean of theirs.");
    type.field(&RigidBody3D::restitution)
        .range(0, 1)
        .doc("The share of its speed that a bounce keeps. Two that touch have the larger of theirs.");
    type.field(&RigidBody3D::linear_damping).range(0, 1e6).doc("The rate at which velocity decays, a second.");
    type.field(&RigidBody3D::angular_damping).range(0, 1e6).doc("The same for angular_velocity.");
    type.field(&RigidBody3D::gravity_factor).range(-1e6, 1e6).doc("Multiplies gravity.");
    type.field(&RigidBody3D::velocity)
        .range(-1e6, 1e6)
        .doc("Metres a second: in the world and kept current if dynamic, in its parent if kinematic.");
    type.field(&RigidBody3D::angular_velocity).range(-1e6, 1e6).doc("Radians a second about each axis, likewise.");
}

void Collider3D::describe(reflect::Describe<Collider3D>& type) {
    type.category("Physics").doc("The entity's shape to physics. It follows the scale, and without a body is static.");
    type.field(&Collider3D::shape)
        .doc("A plane is endless and faces +Y. A mesh is the model of mesh_3d, or its hull if dynamic.");
    type.field(&Collider3D::half_extents).range(0, 1e5).doc("Of a box, in metres.");
    type.field(&Collider3D::radius).range(0, 1e5).doc("Of a sphere, capsule or cylinder.");
    type.field(&Collider3D::half_height).range(0, 1e5).doc("Of a cylinder, or of a capsule's straight part, along Y.");
    type.field(&Collider3D::is_sensor).doc("If so, it reports contacts and stops nothing.");
    type.field(&Collider3D::debug_color).doc("Of its wireframe.");
}

void Movable::describe(reflect::Describe<Movable>& type) {
    type.category("Physics").doc("A character that the player walks and jumps with. Its body stays upright.");
    type.field(&Movable::speed).range(0, 1e4).doc("Metres a second over the ground.");
    type.field(&Movable::jump_speed).range(0, 1e4).doc("Metres a second upwards, as it leaves the ground.");
    type.field(&Movable::walking).reported().doc("Whether it is being steered. If so, friction does not slow it.");
    type.field(&Movable::grounded).reported().doc("Whether it stands on a slope of at most 50 degrees.");
    type.field(&Movable::ground_velocity).range(-1e6, 1e6).reported().doc("Of what it stands on, or last stood on.");
    type.field(&Movable::turning_to).range(-1, 1).hidden();
}

} // namespace orrery
