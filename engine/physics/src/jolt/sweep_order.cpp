#include "jolt/sweep_order.hpp"

#include "jolt/solver.hpp"

namespace orrery::physics {

void SweepOrder::note(const JPH::Body& body) {
    const std::uint32_t index = body.GetID().GetIndex();
    forget(index);
    if (body.GetObjectLayer() == Still) upset();
    (body.GetObjectLayer() == Still ? still_ : moving_).insert(index);

    const JPH::AABox box = body.GetShape()->GetLocalBounds();
    const bool swept =
        body.IsDynamic() && body.GetMotionProperties()->GetMotionQuality() == JPH::EMotionQuality::LinearCast;
    if (index >= sizes_.size()) sizes_.resize(index + 1);
    sizes_[index] = {JPH::Vec3::sMax(-box.mMin, box.mMax).Length(),
                     swept ? body.GetShape()->GetInnerRadius() : FLT_MAX};
}

void SweepOrder::forget(std::uint32_t body) {
    if (still_.contains(body)) upset();
    still_.erase(body);
    moving_.erase(body);
}

float SweepOrder::least_radius() const {
    float least = FLT_MAX;
    moving_.each([&](std::uint32_t body) { least = std::min(least, sizes_[body].swept_radius); });
    return least;
}

void SweepOrder::sort(JPH::PhysicsSystem& system, std::span<JPH::Body* const> bodies) {
    // Through the system's own interface, bodies would lose their velocities on the way out.
    auto& trees = const_cast<JPH::BroadPhase&>(static_cast<const JPH::BroadPhase&>(system.GetBroadPhaseQuery()));
    const auto list = [&](const HandleSet& members) {
        ids_.clear();
        members.each([&](std::uint32_t body) { ids_.push_back(bodies[body]->GetID()); });
        return static_cast<int>(ids_.size());
    };
    const auto renew = [&](const HandleSet& members) {
        const int count = list(members);
        if (count == 0) return;
        trees.RemoveBodies(ids_.data(), count);
        list(members); // that has shuffled them
        trees.AddBodiesFinalize(ids_.data(), count, trees.AddBodiesPrepare(ids_.data(), count));
    };
    trees.FrameSync();
    renew(moving_);
    if (!std::exchange(is_still_sorted_, true)) renew(still_);

    // Each update drops the emptied nodes of one tree. The step then has none to do, whichever tree's turn it is.
    for (JPH::uint tree = 0; tree < Layers::trees; ++tree) {
        trees.LockModifications();
        trees.UpdateFinalize(trees.UpdatePrepare());
        trees.UnlockModifications();
    }
}

} // namespace orrery::physics
