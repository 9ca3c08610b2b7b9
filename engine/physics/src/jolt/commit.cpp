// Handing changes to the solver, and moving to a larger one when they need the room.
#include "jolt/solver.hpp"

#include <Jolt/Physics/StateRecorderImpl.h>

namespace orrery::physics {
namespace {

/// Bodies this near may be in contact.
constexpr float contact_distance = 0.03F;

/// The trees' boxes are wider than the bodies' by an amount that depends on their history, so each is checked again.
/// Those that are awake count too, as they may be about to fall asleep.
struct Neighbours final : JPH::CollideShapeBodyCollector {
    void AddHit(const JPH::BodyID& id) override {
        const JPH::Body& body = *bodies[id.GetIndex()];
        if (!body.IsStatic() && body.GetWorldSpaceBounds().Overlaps(box)) found->insert(id.GetIndex());
    }

    std::span<JPH::Body* const> bodies;
    JPH::AABox box;
    HandleSet* found = nullptr;
};

struct NotStill final : JPH::BroadPhaseLayerFilter {
    bool ShouldCollide(JPH::BroadPhaseLayer layer) const override { return layer.GetValue() != Still; }
};

} // namespace

void Simulation::Solver::start(const Space& space) {
    system = std::make_unique<JPH::PhysicsSystem>();
    // Pairs whose boxes overlap take little room, so there is far more for them than for contacts.
    system->Init(static_cast<JPH::uint>(body_capacity), 1, static_cast<JPH::uint>(8 * contact_capacity),
                 static_cast<JPH::uint>(contact_capacity), layers, layers, layers);
    JPH::PhysicsSettings settings{.mPenetrationSlop = space.slop() / space.length()};
    settings.mTimeBeforeSleep /= static_cast<float>(space.substeps()); // Jolt counts only a step's last substep
    system->SetPhysicsSettings(settings);
    if (space.is_planar()) system->AddStepListener(&listener);
    system->SetContactListener(&listener);
    std::ranges::fill(bodies, nullptr);
    sweep_order = {};
}

void Simulation::grow(std::size_t bodies, std::size_t contacts, bool restart) {
    Solver& solver = *solver_;
    JPH::StateRecorderImpl state;
    const bool keeps_state = solver.system && !restart;
    if (keeps_state) solver.system->SaveState(state);

    solver.body_capacity = std::max(solver.body_capacity, std::bit_ceil(bodies));
    solver.contact_capacity = std::max(solver.contact_capacity, std::min(std::bit_ceil(contacts), max_contacts));
    // A saved state has the joints by their place in the solver's list.
    std::vector<Handle> joints;
    for (const JPH::Constraint* joint : solver.system ? solver.system->GetConstraints() : JPH::Constraints())
        joints.push_back(static_cast<Handle>(joint->GetUserData()));
    solver.start(space_);
    for (Handle body = 0; body < solver.bodies.size(); ++body) {
        if (slots_[body].built)
            solver.build(body, slots_[body], motions_[body], space_);
        else
            solver.hold_place(body);
    }
    solver.add_fresh();
    for (const Handle body : joints) build_joint(body);
    if (keeps_state) solver.system->RestoreState(state);
    if (restart) {
        awake_.each([&](Handle body) { solver.interface().ActivateBody(solver.bodies[body]->GetID()); });
        touches_.solver_restarted();
    }
}

void Simulation::commit() {
    Solver& solver = *solver_;
    if (slots_.empty()) return disturbed_.clear();
    // Half the room for bodies is spare, for the trees' sake. Contacts get enough that a step seldom overflows.
    const std::size_t bodies = std::max<std::size_t>(2 * slots_.size(), 1024);
    const std::size_t contacts = std::max({2 * slots_.size(), 2 * touches_.solver_contacts(), std::size_t{4096}});
    if (bodies > solver.body_capacity || std::min(contacts, max_contacts) > solver.contact_capacity)
        grow(bodies, contacts, false);

    solver.bodies.resize(slots_.size());
    unbuilt_.each([&](Handle body) {
        Slot& slot = slots_[body];
        slot.built = static_cast<bool>(slot.spec.entity);
        if (!slot.built) return solver.hold_place(body);
        solver.build(body, slot, motions_[body], space_);
        solver.interface().InvalidateContactCache(solver.bodies[body]->GetID());
        stirred_.insert(body);
        if (slot.spec.traits.type == BodyType::Static) disturbed_.push_back(bounds_of(*solver.bodies[body]));
    });
    solver.add_fresh();
    solver.shapes.trim();
    const auto wake = [&](Handle body) {
        if (slots_[body].built && !solver.bodies[body]->IsStatic())
            solver.interface().ActivateBody(solver.bodies[body]->GetID());
    };
    unbuilt_.each(wake);
    unbuilt_.clear();

    loose_joints_.each([&](Handle body) {
        build_joint(body);
        rouse_ends(body);
    });
    loose_joints_.clear();
    roused_.each([&](Handle body) {
        wake(body);
        if (slots_[body].built) solver.interface().InvalidateContactCache(solver.bodies[body]->GetID());
    });
    roused_.clear();

    Neighbours neighbours;
    neighbours.bodies = solver.bodies;
    neighbours.found = &awake_;
    awake_.clear();
    for (const Bounds& place : disturbed_) {
        neighbours.box = {to_jolt(place.min - contact_distance), to_jolt(place.max + contact_distance)};
        solver.system->GetBroadPhaseQuery().CollideAABox(neighbours.box, neighbours, NotStill());
    }
    disturbed_.clear();
    awake_.each(wake);
}

} // namespace orrery::physics
