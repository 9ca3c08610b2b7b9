// Whether bodies that were read from a file can be restored: all that is an index, or that the solver relies on.
#include "body_sync.hpp"

#include <orrery/ecs/error.hpp>

#include <cfloat>

namespace orrery::physics {
namespace {

void require(bool holds, const char* or_else) {
    if (!holds) throw Error(or_else);
}

bool are_within(std::initializer_list<float> values, float least, float most) {
    return std::ranges::all_of(values, [&](float value) { return value >= least && value <= most; });
}

bool are_finite(std::initializer_list<float> values) {
    return are_within(values, -FLT_MAX, FLT_MAX);
}

bool is_sound(const Pose& pose) {
    return glm::length(pose.position) < 1e15F && std::abs(glm::length(pose.rotation) - 1) < 0.5F;
}

bool is_sound(const Twist& twist) {
    return is_finite(twist.linear) && is_finite(twist.angular);
}

bool is_sound(const ShapeSpec& shape, bool planar) {
    using enum ShapeSpec::Kind;
    const Vec3 size = shape.size, scale = glm::abs(shape.scale);
    const auto are_sizes = [](std::initializer_list<float> sizes) { return are_within(sizes, FLT_MIN, 2 * max_size); };
    if ((shape.kind == Flat) != (shape.figure.shared != nullptr) || !is_finite(size) ||
        !are_within({scale.x, scale.y, scale.z}, FLT_MIN, FLT_MAX))
        return false;
    if (shape.kind == None || planar) return shape.kind == None || shape.kind == Flat;
    const bool unscaled = shape.scale == Vec3(1);
    switch (shape.kind) {
    case Box: return unscaled && are_sizes({size.x, size.y, size.z});
    case Sphere: return unscaled && are_sizes({size.x});
    case Capsule:
    case Cylinder: return unscaled && are_sizes({size.x, size.y});
    case Plane: return unscaled && glm::abs(size) == Vec3(0, 1, 0);
    case Ellipsoid:
    case OvalPrism: return size.x == 1 && are_within({size.y}, 0, 100);
    default: return shape.has_model();
    }
}

bool is_sound(const BodySpec& spec, bool planar) {
    const Traits& traits = spec.traits;
    const bool has_no_inside =
        spec.shape.kind == ShapeSpec::Kind::Plane || spec.shape.kind == ShapeSpec::Kind::ModelSurface;
    const bool moves_as_it_can = traits.type == BodyType::Static || traits.type == BodyType::Kinematic ||
                                 (traits.type == BodyType::Dynamic && !has_no_inside);
    return moves_as_it_can && is_sound(spec.shape, planar) && std::isfinite(traits.gravity_factor) &&
           are_within({traits.mass, traits.friction, traits.restitution, traits.linear_damping, traits.angular_damping,
                       spec.density},
                      0, FLT_MAX) &&
           (!spec.character || (!planar && traits.type == BodyType::Dynamic)) &&
           (!spec.walker || (planar && traits.type == BodyType::Kinematic));
}

bool is_sound(const JointSpec& joint) {
    const Vec2 limits = joint.limits.value_or(Vec2(0));
    return joint.kind <= JointSpec::Kind::Spring &&
           are_finite({joint.anchor.x, joint.anchor.y, joint.target_anchor.x, joint.target_anchor.y, joint.axis.x,
                       joint.axis.y, joint.rest_angle, limits.x, limits.y, joint.length, joint.stiffness, joint.damping,
                       joint.drive.speed, joint.drive.strength, joint.drive.break_force});
}

} // namespace

void Simulation::Saved::check(bool planar) const {
    require(metre > 0 && std::isfinite(metre) && is_finite(gravity), "the scale or the gravity is out of range");
    require(motions.size() == slots.size(), "there are not as many motions as bodies");
    HandleSet vacant;
    for (Handle body = 0; body < slots.size(); ++body) {
        const Slot& slot = slots[body];
        const bool sound = slot.built ? slot.spec.entity && is_sound(slot.spec, planar) &&
                                            is_sound(motions[body].pose) && is_sound(motions[body].twist)
                                      : slot.spec == BodySpec();
        if (!sound) throw Error(std::format("body {} has a shape, a motion or a trait that none can have", body));
        vacant.set(body, !slot.built);
    }
    for (const Handle body : free) {
        require(vacant.contains(body), "a body is listed as free, and is not");
        vacant.erase(body);
    }
    require(vacant.empty(), "a free body is not listed");

    const auto exists = [&](Handle body) { return body < slots.size() && slots[body].built; };
    HandleSet jointed;
    for (const auto& [body, joint] : joints) {
        require(planar && exists(body) && exists(joint.target) && body != joint.target && !jointed.contains(body),
                "a joint lacks an end");
        require(is_sound(joint), "a joint has a value that none can have");
        jointed.insert(body);
    }
    for (const auto& touch : touches.touches)
        require(touch.pair >> 32 < slots.size() && static_cast<Handle>(touch.pair) < slots.size(),
                "a contact lacks a body");
    for (const HandleSet* set : {&roused, &stirred})
        set->each([&](Handle body) { require(body < slots.size(), "a body that is to be woken does not exist"); });
    awake.each([&](Handle body) {
        require(exists(body) && slots[body].spec.traits.type != BodyType::Static, "a body that cannot move is awake");
    });
    check_solver();
}

void BodySync::Saved::check(const Simulation::Saved& bodies) const {
    require(links.size() == bodies.slots.size() && anchorings.size() == links.size(),
            "there are not as many entities as bodies");
    require(steps_to_frame_end >= 1, "a frame has less than one step");
    std::vector<std::uint32_t> owners;
    for (Handle body = 0; body < links.size(); ++body) {
        const Link& link = links[body];
        const BodySpec& spec = bodies.slots[body].spec;
        require(link.entity == spec.entity && link.traits.type == spec.traits.type, "a body is not its entity's");
        if (!link.entity) continue;
        require(!link.entity.in_pipeline() && is_sound(link.twist) && is_sound(anchorings[body].pose) &&
                    std::isfinite(anchorings[body].steps_left),
                "a body's entity has a motion that none can have");
        owners.push_back(link.entity.index());
    }
    std::ranges::sort(owners);
    require(std::ranges::adjacent_find(owners) == owners.end(), "an entity has two bodies");
    for (const HandleSet* set : {&driven, &steered, &restless, &carried})
        set->each([&](Handle body) { require(body < links.size() && links[body].entity, "a moving body is missing"); });
}

} // namespace orrery::physics
