#pragma once

#include "handle_set.hpp"
#include "jolt/jolt.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

#include <span>

namespace orrery::physics {

/// What stops a fast body depends on the order in which Jolt's trees offer the obstacles, and on how wide their boxes
/// have grown. Both follow from the trees' history, which no snapshot has. So before a step in which a body may be
/// swept, the trees are made anew from the bodies as they are.
class SweepOrder {
public:
    /// For a body that has joined the trees.
    void note(const JPH::Body& body);
    void forget(std::uint32_t body);
    /// After any other change to the tree of static bodies.
    void upset() { is_still_sorted_ = false; }

    /// How far a body's farthest point is from its centre of mass.
    float reach(std::uint32_t body) const { return sizes_[body].reach; }
    /// The least inner radius of the bodies that are swept when they are fast.
    float least_radius() const;
    /// It takes a pass over all the bodies that can move, and over the others if any has changed.
    void sort(JPH::PhysicsSystem& system, std::span<JPH::Body* const> bodies);

private:
    struct Size {
        float reach = 0;
        float swept_radius = FLT_MAX;
    };

    HandleSet still_;
    HandleSet moving_;
    std::vector<Size> sizes_;
    bool is_still_sorted_ = false;
    std::vector<JPH::BodyID> ids_;
};

} // namespace orrery::physics
