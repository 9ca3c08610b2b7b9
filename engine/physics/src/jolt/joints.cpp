// Making, changing and breaking joints. Each is kept in the place of the body that it belongs to.
#include "jolt/solver.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace orrery::physics {
namespace {

JPH::Vec3 turned(Vec2 direction, float angle) {
    return JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), angle) * to_jolt(Vec3(direction, 0));
}

JPH::Vec3 left_of(JPH::Vec3 direction) {
    return JPH::Vec3::sAxisZ().Cross(direction);
}

// Jolt's limits must have 0 between them. So the joint's own 0 is put in their middle.
JPH::TwoBodyConstraint* make(const JointSpec& spec, JPH::Body& target, JPH::Body& body, const Space& space) {
    const JPH::Vec3 on_target =
        to_jolt(space.inward(Vec3(spec.target_anchor, 0))) - target.GetShape()->GetCenterOfMass();
    const JPH::Vec3 on_body = to_jolt(space.inward(Vec3(spec.anchor, 0))) - body.GetShape()->GetCenterOfMass();
    const float middle = spec.limits ? (spec.limits->x + spec.limits->y) / 2 : 0;
    const float play = spec.limits ? (spec.limits->y - spec.limits->x) / 2 : FLT_MAX;
    const auto create = [&](auto& settings, JPH::Vec3 shift) {
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        // A chain needs more passes than a pile does. Only the bodies that joints and contacts link to it pay.
        settings.mNumVelocityStepsOverride = 24;
        settings.mNumPositionStepsOverride = 12;
        settings.mPoint1 = on_target + shift;
        settings.mPoint2 = on_body;
        return settings.Create(target, body);
    };

    if (spec.kind == JointSpec::Kind::Hinge) {
        JPH::HingeConstraintSettings hinge;
        hinge.mHingeAxis1 = hinge.mHingeAxis2 = JPH::Vec3::sAxisZ();
        hinge.mNormalAxis1 = turned({1, 0}, spec.rest_angle + middle);
        hinge.mLimitsMax = std::min(play, JPH::JPH_PI);
        hinge.mLimitsMin = -hinge.mLimitsMax;
        return create(hinge, JPH::Vec3::sZero());
    }
    if (spec.kind == JointSpec::Kind::Weld) {
        JPH::FixedConstraintSettings weld;
        weld.mAxisX1 = turned({1, 0}, spec.rest_angle);
        weld.mAxisY1 = left_of(weld.mAxisX1);
        return create(weld, JPH::Vec3::sZero());
    }
    if (spec.kind == JointSpec::Kind::Slider) {
        JPH::SliderConstraintSettings slider;
        slider.mSliderAxis1 = turned(spec.axis, spec.rest_angle);
        slider.mSliderAxis2 = turned(spec.axis, 0);
        slider.mNormalAxis1 = left_of(slider.mSliderAxis1);
        slider.mNormalAxis2 = left_of(slider.mSliderAxis2);
        slider.mLimitsMax = spec.limits ? play / space.length() : FLT_MAX;
        slider.mLimitsMin = -slider.mLimitsMax;
        return create(slider, slider.mSliderAxis1 * (middle / space.length()));
    }
    JPH::DistanceConstraintSettings line;
    line.mMaxDistance = spec.length / space.length();
    line.mMinDistance = spec.kind == JointSpec::Kind::Spring ? line.mMaxDistance : 0;
    // Jolt takes a stiffness of 0 for a rod.
    if (spec.kind == JointSpec::Kind::Spring)
        line.mLimitsSpringSettings = {JPH::ESpringMode::StiffnessAndDamping, std::max(spec.stiffness, 1e-12F),
                                      spec.damping};
    return create(line, JPH::Vec3::sZero());
}

void set_motor(JPH::Constraint& constraint, const JointSpec& spec, float length) {
    const JPH::EMotorState state = spec.drive.strength > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    if (spec.kind == JointSpec::Kind::Hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(constraint);
        hinge.GetMotorSettings().SetTorqueLimit(spec.drive.strength / (length * length));
        hinge.SetTargetAngularVelocity(spec.drive.speed);
        hinge.SetMotorState(state);
    } else if (spec.kind == JointSpec::Kind::Slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(constraint);
        slider.GetMotorSettings().SetForceLimit(spec.drive.strength / length);
        slider.SetTargetVelocity(spec.drive.speed / length);
        slider.SetMotorState(state);
    }
}

/// The impulse with which it held the anchors in the last substep.
float impulse_of(const JPH::Constraint& constraint, JointSpec::Kind kind) {
    if (kind == JointSpec::Kind::Hinge)
        return static_cast<const JPH::HingeConstraint&>(constraint).GetTotalLambdaPosition().Length();
    if (kind == JointSpec::Kind::Weld)
        return static_cast<const JPH::FixedConstraint&>(constraint).GetTotalLambdaPosition().Length();
    if (kind != JointSpec::Kind::Slider)
        return std::abs(static_cast<const JPH::DistanceConstraint&>(constraint).GetTotalLambdaPosition());
    const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
    const JPH::Vector<2> across = slider.GetTotalLambdaPosition();
    return JPH::Vec3(across[0], across[1], slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor())
        .Length();
}

} // namespace

void Simulation::set_joint(Handle body, const JointSpec& spec) {
    if (const JointSpec* const old = joint(body)) {
        JointSpec driven = *old;
        driven.drive = spec.drive;
        if (driven == spec && solver_->constraints[body]) {
            joints_[body] = spec;
            set_motor(*solver_->constraints[body], spec, space_.length());
            return rouse_ends(body);
        }
        remove_joint(body);
    }
    joints_.resize(std::max(joints_.size(), slots_.size()));
    solver_->constraints.resize(joints_.size());
    joints_[body] = spec;
    jointed_.insert(body);
    loose_joints_.insert(body);
    joints_by_target_.emplace(spec.target, body);
}

void Simulation::remove_joint(Handle body) {
    loosen_joint(body);
    jointed_.erase(body);
    loose_joints_.erase(body);
    joints_by_target_.erase({joints_[body].target, body});
}

std::vector<Handle> Simulation::joints_at(Handle body) const {
    std::vector<Handle> owners;
    if (jointed_.contains(body)) owners.push_back(body);
    for (auto joint = joints_by_target_.lower_bound({body, 0});
         joint != joints_by_target_.end() && joint->first == body; ++joint)
        owners.push_back(joint->second);
    return owners;
}

void Simulation::rouse_ends(Handle body) {
    for (const Handle end : {body, joints_[body].target}) roused_.insert(end);
}

void Simulation::loosen_joint(Handle body) {
    if (solver_->constraints[body]) solver_->system->RemoveConstraint(solver_->constraints[body]);
    solver_->constraints[body] = nullptr;
    loose_joints_.insert(body);
    rouse_ends(body);
}

void Simulation::build_joint(Handle body) {
    const JointSpec& spec = joints_[body];
    JPH::Ref<JPH::Constraint>& constraint = solver_->constraints[body];
    constraint = make(spec, *solver_->bodies[spec.target], *solver_->bodies[body], space_);
    constraint->SetUserData(body);
    set_motor(*constraint, spec, space_.length());
    solver_->system->AddConstraint(constraint);
}

void Simulation::keep_motors_awake() {
    jointed_.each([&](Handle body) {
        const JointSpec& spec = joints_[body];
        if (spec.drive.speed == 0 || spec.drive.strength == 0) return;
        for (const Handle end : {body, spec.target})
            if (solver_->bodies[end]->IsDynamic()) solver_->interface().ActivateBody(solver_->bodies[end]->GetID());
    });
}

void Simulation::weigh_joints(float seconds) {
    jointed_.each([&](Handle body) {
        const JointSpec& spec = joints_[body];
        if (spec.drive.break_force == 0) return;
        const float force = impulse_of(*solver_->constraints[body], spec.kind) * space_.length() / seconds;
        if (force > spec.drive.break_force) broken_.emplace(body, BrokenJoint{spec.target, force});
    });
}

} // namespace orrery::physics
