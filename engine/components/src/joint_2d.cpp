#include <orrery/components/joint_2d.hpp>
#include <orrery/components/shape_2d.hpp>
#include <orrery/reflect/decoder.hpp>

namespace orrery {
namespace joint_2d {
namespace {

constexpr double far = max_shape_size, strong = 1e24;

template <class T>
void describe_anchors(reflect::Describe<T>& type, Vec2 T::* own) {
    type.field(own).range(-far, far).doc("On this entity.");
    type.field(&T::anchor_b).range(-far, far).doc("On the target.");
}

template <class T>
void load_limited(T& joint, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<T>(), &joint, value);
    if (joint.limits && joint.limits->x > joint.limits->y)
        decoder.error(value["limits"], "limits must give the lower one first");
}

} // namespace

void Revolute::describe(reflect::Describe<Revolute>& type) {
    type.doc("A hinge: the anchors stay together.");
    describe_anchors(type, &Revolute::anchor);
    type.field(&Revolute::limits).range(-1e3, 1e3).doc("The lowest and the highest angle, from rest_angle.");
    type.field(&Revolute::motor_speed).range(-1e6, 1e6).doc("Radians a second, counter-clockwise.");
    type.field(&Revolute::motor_max_torque).range(0, strong).doc("In kg·px²/s². With 0 there is no motor.");
    type.load([](auto&... arguments) { load_limited(arguments...); });
}

void Fixed::describe(reflect::Describe<Fixed>& type) {
    type.doc("A weld: the anchors stay together, and the angle at rest_angle.");
    describe_anchors(type, &Fixed::anchor_a);
}

void Prismatic::describe(reflect::Describe<Prismatic>& type) {
    type.doc("A slider: the anchor stays on a line through anchor_b, and the angle at rest_angle.");
    describe_anchors(type, &Prismatic::anchor);
    type.field(&Prismatic::axis).range(-far, far).doc("The line's direction, local to this entity.");
    type.field(&Prismatic::limits).range(-far, far).doc("The least and the most travel along it.");
    type.field(&Prismatic::motor_speed).range(-1e8, 1e8).doc("Pixels a second along it.");
    type.field(&Prismatic::motor_max_force).range(0, strong).doc("In kg·px/s². With 0 there is no motor.");
    type.load([](Prismatic& joint, const reflect::Value& value, reflect::Decoder& decoder) {
        load_limited(joint, value, decoder);
        if (joint.axis == Vec2(0)) decoder.error(value["axis"], "axis has no direction");
    });
}

void Rope::describe(reflect::Describe<Rope>& type) {
    type.doc("Slack until the anchors are max_distance apart.");
    describe_anchors(type, &Rope::anchor_a);
    type.field(&Rope::max_distance).range(0, far).doc("Pixels.");
}

void Spring::describe(reflect::Describe<Spring>& type) {
    type.doc("Pulls and pushes the anchors towards rest_length.");
    describe_anchors(type, &Spring::anchor_a);
    type.field(&Spring::rest_length).range(0, far).doc("Pixels.");
    type.field(&Spring::stiffness).range(0, 1e15).doc("Newtons a metre.");
    type.field(&Spring::damping).range(0, 1e15).doc("Newton-seconds a metre.");
}

} // namespace joint_2d

void Joint2D::describe(reflect::Describe<Joint2D>& type) {
    type.category("2D physics").doc("Ties the entity's body to another. It is removed if it breaks or the other goes.");
    type.field(&Joint2D::target_entity).partner().doc("Another entity, with a body or a collider.");
    type.field(&Joint2D::joint_type).doc("Angles and travel are this entity's, as the target sees it.");
    type.field(&Joint2D::collide_connected).doc("Whether the two bodies touch each other.");
    type.field(&Joint2D::break_force).range(0, joint_2d::strong).doc("In kg·px/s². With 0 it never breaks.");
    type.field(&Joint2D::rest_angle)
        .range(-1e3, 1e3)
        .doc("This entity's angle less the target's that counts as 0. With none, it is taken as they stand.");
}

std::pair<Vec2, Vec2> anchors_of(const JointType2D& joint) {
    const auto anchors = [](const auto& held) {
        if constexpr (requires { held.anchor; })
            return std::pair(held.anchor, held.anchor_b);
        else
            return std::pair(held.anchor_a, held.anchor_b);
    };
    return std::visit(anchors, joint);
}

} // namespace orrery
