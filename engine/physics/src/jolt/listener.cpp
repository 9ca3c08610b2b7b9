// What the solver asks and tells during a step, on any of its threads.
#include "jolt/solver.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>

namespace orrery::physics {

// It runs alone, before each substep.
void Simulation::Listener::OnStep(const JPH::PhysicsStepListenerContext& context) {
    substep_ = context.mDeltaTime;
    if (!context.mIsFirstStep) simulation_->weigh_joints(substep_);
}

// What is deeper than it could have come from above in one substep came from below, unless it was held before.
bool Simulation::Listener::holds_up(const JPH::Body& platform, const JPH::Body& other, JPH::Vec3 normal,
                                    JPH::RVec3 point, float depth) const {
    if (normal.Dot(platform.GetRotation().RotateAxisY()) < min_one_way_normal) return false;
    const float closing = (platform.GetPointVelocity(point) - other.GetPointVelocity(point)).Dot(normal);
    const float slop = simulation_->space_.slop() / simulation_->space_.length();
    if (depth <= 3 * slop + 1.5F * std::max(closing, 0.0F) * substep_) return true;
    return closing * substep_ > -slop &&
           simulation_->solver_->system->WereBodiesInContact(platform.GetID(), other.GetID());
}

JPH::ValidateResult Simulation::Listener::OnContactValidate(const JPH::Body& a, const JPH::Body& b,
                                                            JPH::RVec3Arg offset, const JPH::CollideShapeResult& hit) {
    using enum JPH::ValidateResult;
    const JPH::uint64 flags = a.GetUserData() | b.GetUserData();
    if ((flags & IsCarried) != 0 && are_joined(slot(a).spec, slot(b).spec)) return RejectAllContactsForThisBodyPair;
    if ((flags & HasOneWay) == 0 || a.IsSensor() || b.IsSensor()) return AcceptAllContactsForThisBodyPair;

    const JPH::Vec3 towards_b = hit.mPenetrationAxis.Normalized();
    const JPH::RVec3 point = offset + hit.mContactPointOn2;
    const auto lets_through = [&](const JPH::Body& body, JPH::SubShapeID piece, const JPH::Body& other, float way) {
        return Piece::is_one_way(piece.GetValue()) &&
               !holds_up(body, other, towards_b * way, point, hit.mPenetrationDepth);
    };
    return lets_through(a, hit.mSubShapeID1, b, 1) || lets_through(b, hit.mSubShapeID2, a, -1) ? RejectContact
                                                                                               : AcceptContact;
}

void Simulation::Listener::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                          JPH::ContactSettings& settings) {
    OnContactPersisted(a, b, manifold, settings);
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3 corner : manifold.mRelativeContactPointsOn1) sum += corner;
    const auto corners = static_cast<float>(std::max(manifold.mRelativeContactPointsOn1.size(), 1U));
    const JPH::RVec3 point = manifold.mBaseOffset + sum / corners;
    const float speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
    const Space& space = simulation_->space_;
    simulation_->touches_.contact_added(
        a.GetID().GetIndex(), b.GetID().GetIndex(),
        std::uint64_t{manifold.mSubShapeID1.GetValue()} << 32 | manifold.mSubShapeID2.GetValue(),
        {slot(a).spec.entity, slot(b).spec.entity, settings.mIsSensor, space.outward(from_jolt(point)),
         from_jolt(manifold.mWorldSpaceNormal), std::max(speed, 0.0F) * space.length()});
}

void Simulation::Listener::OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                                              const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    if (((a.GetUserData() | b.GetUserData()) & IsCharacter) == 0) return;
    const float up = manifold.mWorldSpaceNormal.GetY(); // from a to b
    const auto grips = [](const Slot& side, float ground_normal) {
        return !side.spec.character || (!side.walking && ground_normal >= min_ground_normal);
    };
    if (!grips(slot(a), -up) || !grips(slot(b), up)) settings.mCombinedFriction = 0;
    settings.mCombinedRestitution = 0;
}

void Simulation::Listener::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    simulation_->touches_.contact_removed(pair.GetBody1ID().GetIndex(), pair.GetBody2ID().GetIndex());
}

} // namespace orrery::physics
