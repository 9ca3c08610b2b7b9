#include "plane/joint_sync.hpp"

#include <orrery/reflect/text.hpp>

namespace orrery::physics {
namespace {

using Kind = JointSpec::Kind;

struct Translator {
    Vec2 scale;

    JointSpec operator()(const joint_2d::Revolute& joint) const {
        return {.kind = Kind::Hinge, .limits = joint.limits, .drive = {joint.motor_speed, joint.motor_max_torque}};
    }
    JointSpec operator()(const joint_2d::Fixed& /*joint*/) const { return {.kind = Kind::Weld}; }
    JointSpec operator()(const joint_2d::Prismatic& joint) const {
        return {.kind = Kind::Slider,
                .axis = glm::normalize(Point(joint.axis) * Point(scale)),
                .limits = joint.limits,
                .drive = {joint.motor_speed, joint.motor_max_force}};
    }
    JointSpec operator()(const joint_2d::Rope& joint) const {
        return {.kind = Kind::Rope, .length = joint.max_distance};
    }
    JointSpec operator()(const joint_2d::Spring& joint) const {
        return {
            .kind = Kind::Spring, .length = joint.rest_length, .stiffness = joint.stiffness, .damping = joint.damping};
    }
};

JointSpec spec_of(const Joint2D& joint, Handle body, Handle target, const Machinery& machinery) {
    const Vec2 scale = machinery.sync.scale(body);
    const auto [anchor, target_anchor] = anchors_of(joint.joint_type);
    const Point turn = machinery.simulation.place(body).within(machinery.simulation.place(target)).x_axis;
    JointSpec spec = std::visit(Translator{scale}, joint.joint_type);
    spec.target = target;
    spec.anchor = anchor * scale;
    spec.target_anchor = target_anchor * Vec2(machinery.sync.scale(target));
    spec.rest_angle = joint.rest_angle ? *joint.rest_angle : static_cast<float>(std::atan2(turn.y, turn.x));
    spec.collides = joint.collide_connected;
    spec.drive.break_force = joint.break_force;
    return spec;
}

std::optional<Fault> find_fault(const Joint2D& joint, const JointSpec& spec) {
    if (auto fault = find_out_of_range("joint", reflect::type_of<Joint2D>(), &joint)) return fault;
    const auto check = [&]<class T>(const T& held) -> std::optional<Fault> {
        const std::string key = "joint.joint_type." + std::string(T::tag);
        if (auto fault = find_out_of_range(key, reflect::type_of<T>(), &held)) return fault;
        if (spec.limits && spec.limits->x > spec.limits->y)
            return Fault{key + ".limits", "the lower one must be first"};
        if (!is_finite({spec.axis, 0})) return Fault{key + ".axis", "it has no direction"};
        return std::nullopt;
    };
    return std::visit(check, joint.joint_type);
}

// An end that asks for a body and has none has had its own fault reported.
std::optional<Fault> find_missing_end(Entity entity, Entity target, const SyncContext& context) {
    if (!target) return Fault{"joint.target_entity", "it names nobody"};
    if (target == entity) return Fault{"joint.target_entity", "it names the entity itself"};
    if (!context.source.wants_body(entity)) return Fault{"joint", "the entity has no rigid_body or collider"};
    if (!context.source.wants_body(target))
        return Fault{"joint.target_entity",
                     reflect::quote(context.tree.name(target)) + " has no rigid_body or collider"};
    return std::nullopt;
}

} // namespace

void read_joints(Joints joints, Machinery& machinery, const SyncContext& context) {
    Simulation& simulation = machinery.simulation;
    HandleSet unclaimed = simulation.jointed();
    for (const auto& row : joints) {
        const auto& [entity, field] = row;
        const Joint2D& joint = *field;
        const auto refuse = [&](const Fault& fault) {
            machinery.faults.report(entity, context.tree.name(entity), fault, "the joint holds nothing meanwhile");
        };
        if (joint.target_entity && !context.tree.alive(joint.target_entity)) {
            context.commands.remove<Joint2D>(entity);
            continue;
        }
        const Handle body = machinery.sync.find(entity), target = machinery.sync.find(joint.target_entity);
        if (body == no_body || target == no_body || body == target) {
            if (const auto fault = find_missing_end(entity, joint.target_entity, context)) refuse(*fault);
            continue;
        }
        const JointSpec spec = spec_of(joint, body, target, machinery);
        if (const JointSpec* const old = simulation.joint(body); !old || *old != spec) {
            if (const auto fault = find_fault(joint, spec)) {
                refuse(*fault);
                continue;
            }
            simulation.set_joint(body, spec);
        }
        if (!joint.rest_angle) field.write().rest_angle = spec.rest_angle;
        unclaimed.erase(body);
    }
    unclaimed.each([&](Handle body) { simulation.remove_joint(body); });
}

} // namespace orrery::physics
