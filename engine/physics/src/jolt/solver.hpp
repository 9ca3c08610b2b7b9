// Jolt's side of a Simulation.
#pragma once

#include "jolt/jobs.hpp"
#include "jolt/scratch.hpp"
#include "jolt/shapes.hpp"
#include "jolt/sweep_order.hpp"
#include "simulation.hpp"

#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace orrery::physics {

/// The first has a tree of its own, so that what is still is not sorted again with what moves.
enum Layer : JPH::ObjectLayer { Still, Moving, Shapeless };

/// Bits of a body's user data. They spare most contacts a look at the slots.
enum BodyFlag : std::uint8_t { IsCharacter = 1, IsCarried = 2, HasOneWay = 4 };

inline constexpr std::size_t max_contacts = std::bit_floor(JPH::PhysicsSystem::cMaxContactConstraintsLimit);

inline std::span<const JPH::BodyID> active_bodies(const JPH::PhysicsSystem& system) {
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    return {system.GetActiveBodiesUnsafe(rigid), system.GetNumActiveBodies(rigid)};
}

inline Bounds bounds_of(const JPH::Body& body) {
    return {from_jolt(body.GetWorldSpaceBounds().mMin), from_jolt(body.GetWorldSpaceBounds().mMax)};
}

class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
public:
    static constexpr JPH::uint trees = 2;

    JPH::uint GetNumBroadPhaseLayers() const override { return trees; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer == Still ? Still : Moving));
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return ShouldCollide(a, JPH::ObjectLayer{b.GetValue()});
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a != Shapeless && b != Shapeless && (a == Moving || b == Moving);
    }
};

class Simulation::Listener final : public JPH::ContactListener, public JPH::PhysicsStepListener {
public:
    explicit Listener(Simulation& simulation) : simulation_(&simulation) {}

    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg offset,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;
    void OnStep(const JPH::PhysicsStepListenerContext& context) override;

private:
    bool holds_up(const JPH::Body& platform, const JPH::Body& other, JPH::Vec3 normal, JPH::RVec3 point,
                  float depth) const;
    const Slot& slot(const JPH::Body& body) const { return simulation_->slots_[body.GetID().GetIndex()]; }

    Simulation* simulation_;
    float substep_ = 0;
};

/// Keeps apart, before their shapes are looked at, the 2D bodies that are not to touch.
class Groups final : public JPH::GroupFilter {
public:
    explicit Groups(const Simulation& simulation) : simulation_(&simulation) { SetEmbedded(); }
    bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        return simulation_->can_meet(a.GetGroupID(), b.GetGroupID());
    }

private:
    const Simulation* simulation_;
};

struct Simulation::Solver {
    explicit Solver(Simulation& simulation);

    /// Only the system's one writer changes bodies, and never while others read them, so nothing needs a lock.
    JPH::BodyInterface& interface() const { return system->GetBodyInterfaceNoLock(); }
    /// Replaces the system with an empty one of the capacities.
    void start(const Space& space);
    /// Puts a body with the slot's values in its place. The caller adds `fresh` to the broad phase.
    void build(Handle handle, const Slot& slot, const Motion& motion, const Space& space);
    /// Jolt finds a given id in its list of free ones by a linear search. A stand-in in each free place keeps that
    /// empty.
    void hold_place(Handle handle);
    void add_fresh();

    Shapes shapes;
    Layers layers;
    Groups groups;
    Listener listener;
    Scratch scratch;
    Jobs jobs;
    SweepOrder sweep_order;
    JPH::RefConst<JPH::Shape> nothing;

    /// Null until there is a body.
    std::unique_ptr<JPH::PhysicsSystem> system;
    std::vector<JPH::Body*> bodies; // by handle, as is the next
    std::vector<JPH::Ref<JPH::Constraint>> constraints;
    std::size_t body_capacity = 0;
    std::size_t contact_capacity = 0;
    std::size_t added_since_sorted = 0;
    std::vector<JPH::BodyID> fresh;
};

} // namespace orrery::physics
