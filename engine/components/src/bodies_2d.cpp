#include <orrery/components/character_controller.hpp>
#include <orrery/components/collider_2d.hpp>
#include <orrery/components/rigid_body_2d.hpp>

namespace orrery {

void RigidBody2D::describe(reflect::Describe<RigidBody2D>& type) {
    type.category("2D physics").doc("A body in the shape of the entity's collider. Without one it touches nothing.");
    type.field(&RigidBody2D::body_type)
        .doc("Dynamic is moved by physics; Kinematic by its transform, parent or velocity, and nothing stops it.");
    type.field(&RigidBody2D::mass).range(0, 1e12).doc("Kilograms. With 0, the collider's area times its density.");
    type.field(&RigidBody2D::gravity_scale).range(-1e6, 1e6).doc("Multiplies gravity.");
    type.field(&RigidBody2D::linear_damping).range(0, 1e6).doc("The rate at which velocity decays, a second.");
    type.field(&RigidBody2D::angular_damping).range(0, 1e6).doc("The same for angular_velocity.");
    type.field(&RigidBody2D::fixed_rotation).doc("If so, nothing turns a dynamic body.");
    type.field(&RigidBody2D::ccd).doc("Sweeps a dynamic body along its way, so that it passes through no thin wall.");
    type.field(&RigidBody2D::can_sleep).doc("Whether it stops being simulated after half a second at rest.");
    type.field(&RigidBody2D::velocity)
        .range(-1e8, 1e8)
        .doc("Pixels a second: in the world and kept current if dynamic, in its parent if kinematic.");
    type.field(&RigidBody2D::angular_velocity).range(-1e6, 1e6).doc("Radians a second, likewise.");
}

void Collider2D::describe(reflect::Describe<Collider2D>& type) {
    type.category("2D physics")
        .doc("The entity's shape to physics. It follows the scale, and without a body is static.");
    type.field(&Collider2D::shape).doc("In pixels.");
    type.field(&Collider2D::offset)
        .range(-max_shape_size, max_shape_size)
        .doc("From the entity to the shape's origin.");
    type.field(&Collider2D::is_sensor).doc("If so, it reports contacts and stops nothing.");
    type.field(&Collider2D::friction).range(0, 1e3).doc("Two that touch have the geometric mean of theirs.");
    type.field(&Collider2D::restitution)
        .range(0, 1e3)
        .doc("The share of its speed that a bounce keeps. Two that touch have the larger of theirs.");
    type.field(&Collider2D::density).range(0, 1e9).doc("Kilograms a square metre, for a body whose mass is 0.");
    type.field(&Collider2D::collision_membership).doc("A bit for each group that it is in.");
    type.field(&Collider2D::collision_filter).doc("The groups that it meets. Each side must accept the other.");
    type.field(&Collider2D::one_way).doc("If so, it stops only what comes onto it from its own +Y.");
    type.field(&Collider2D::debug_color).doc("Of its wireframe.");
}

void CharacterController2D::describe(reflect::Describe<CharacterController2D>& type) {
    using Self = CharacterController2D;
    type.category("2D physics").doc("Walks a kinematic body through a level. It adds no gravity.");
    type.field(&Self::velocity).range(-1e6, 1e6).doc("Pixels a second, in the world. Only the game changes it.");
    type.field(&Self::skin).range(0, 1e3).doc("The gap that it keeps to all that it meets.");
    type.field(&Self::max_slope_deg).range(0, 90).doc("The steepest ground. It slides down what is steeper.");
    type.field(&Self::snap_to_ground).range(0, 1e5).doc("How far it follows the ground down, rather than fall.");
    type.field(&Self::step_height).range(0, 1e5).doc("The highest step that it climbs.");
    type.field(&Self::step_width).range(0, 1e5).doc("The room that it needs on top of a step.");
    type.field(&Self::push_mass).range(0, 1e12).doc("Its kilograms, for pushing dynamic bodies. With 0 they stop it.");
    type.field(&Self::drop_through).doc("While set, it falls through one-way platforms.");
    type.field(&Self::ride_platforms).doc("Whether moving ground takes it along.");
    type.field(&Self::top_down).doc("If so, there is no ground: it slides along walls in every direction.");
    type.field(&Self::grounded).reported().doc("Whether it stands on something.");
    type.field(&Self::wall).reported().range(-1, 1).doc("-1 if it was stopped going left, 1 going right, or else 0.");
    type.field(&Self::ceiling).reported().doc("Whether it was stopped going up.");
    type.field(&Self::ground).reported().doc("What it stands on.");
    type.field(&Self::ground_normal).reported().doc("Which way that faces.");
    type.field(&Self::moved).reported().doc("The velocity that it really had, with a platform's.");
}

} // namespace orrery
