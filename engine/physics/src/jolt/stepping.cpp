// Handing changes to the solver, stepping it, and growing it.
#include "jolt/solver.hpp"

#include <Jolt/Physics/StateRecorderImpl.h>

namespace orrery::physics {
namespace {

/// Bodies this near may be in contact.
constexpr float reach = 0.03F;
/// Fewer awake bodies than this are not worth another thread.
constexpr std::size_t bodies_a_thread = 48;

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

void* Scratch::Allocate(JPH::uint size) {
    if (size == 0) return nullptr;
    if (used_ == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[used_++];
    if (block.size < size) {
        block.size = std::bit_ceil(std::size_t{size});
        block.lines = std::make_unique_for_overwrite<Line[]>(block.size / sizeof(Line) + 1);
    }
    return block.lines.get();
}

void Scratch::Free(void* address, JPH::uint /*size*/) {
    if (address) --used_;
}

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
        neighbours.box = {to_jolt(place.min - reach), to_jolt(place.max + reach)};
        solver.system->GetBroadPhaseQuery().CollideAABox(neighbours.box, neighbours, NotStill());
    }
    disturbed_.clear();
    awake_.each(wake);
}

// A blow can give a body up to twice the speed of what strikes it.
bool Simulation::may_sweep(float dt) const {
    const SweepOrder& order = solver_->sweep_order;
    float fastest = 0;
    awake_.each([&](Handle body) {
        const auto& [linear, angular] = twist(body);
        fastest = std::max(fastest, glm::length(space_.inward(linear)) + glm::length(angular) * order.reach(body));
    });
    if (awake_.empty()) return false;
    const float speed = 2 * (fastest + glm::length(space_.inward(gravity_)) * dt);
    return speed * dt / static_cast<float>(space_.substeps()) >
           solver_->system->GetPhysicsSettings().mLinearCastThreshold * order.least_radius();
}

bool Simulation::step(float dt, Workers workers, unsigned threads) {
    Solver& solver = *solver_;
    if (!solver.system) return true;
    keep_motors_awake();
    awake_.clear();
    for (const JPH::BodyID id : active_bodies(*solver.system)) awake_.insert(id.GetIndex());
    const std::size_t worth = active_bodies(*solver.system).size() / bodies_a_thread;
    const unsigned most = std::min<unsigned>(threads, JPH::PhysicsUpdateContext::cMaxConcurrency);
    solver.jobs.use(workers, static_cast<unsigned>(std::clamp<std::size_t>(worth, 1, most)));

    // Which contacts a full solver drops depends on its threads. So such a step is thrown away, and done again.
    bool whole = false;
    for (;;) {
        solver.system->SetGravity(to_jolt(space_.inward(gravity_)));
        broken_.clear();
        if (may_sweep(dt)) solver.sweep_order.sort(*solver.system, solver.bodies);
        whole = solver.system->Update(dt, space_.substeps(), &solver.scratch, &solver.jobs) ==
                JPH::EPhysicsUpdateError::None;
        if (whole || solver.contact_capacity == max_contacts) break;
        grow(0, 4 * solver.contact_capacity, true);
    }
    weigh_joints(dt / static_cast<float>(space_.substeps()));
    for (const auto& [body, broken] : broken_) remove_joint(body);

    for (const JPH::BodyID id : active_bodies(*solver.system)) awake_.insert(id.GetIndex());
    simulated_.clear();
    awake_.each([&](Handle body) {
        simulated_.push_back(body);
        stirred_.insert(body);
    });
    read_motions(workers);
    touches_.settle(stirred_, [&](Handle a, Handle b) {
        return solver.system->WereBodiesInContact(solver.bodies[a]->GetID(), solver.bodies[b]->GetID());
    });
    stirred_.clear();
    for (const Handle body : lost_) {
        unbuild(body);
        touches_.body_gone(body);
        ++slots_[body].sequence; // what the solver has kept of its contacts is spoilt too
    }
    if (!lost_.empty()) commit();
    return whole;
}

void Simulation::read_motions(Workers workers) {
    std::atomic<bool> any_lost = false;
    workers.parallel_for(simulated_.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            // Each body is an allocation of its own, last written by any thread. Its velocities follow it.
            const auto* const later =
                reinterpret_cast<const char*>(solver_->bodies[simulated_[std::min(i + 8, end - 1)]]);
            for (const std::size_t offset : {0, 64, 128, 192}) __builtin_prefetch(later + offset);
            const Handle handle = simulated_[i];
            const JPH::Body& body = *solver_->bodies[handle];
            const JPH::Vec3 position = body.GetPosition(), linear = body.GetLinearVelocity();
            const JPH::Vec3 angular = body.GetAngularVelocity();
            if (std::isfinite((position.Abs() + linear.Abs() + angular.Abs()).LengthSq() + body.GetRotation().GetW())) {
                Pose now{space_.outward(from_jolt(position)), from_jolt(body.GetRotation())};
                if (space_.is_planar()) {
                    now.position.z = pose(handle).position.z;
                    if (const std::optional<Quat>& tilt = slots_[handle].tilt) now.rotation *= *tilt;
                }
                motions_[handle] = {now, {space_.outward(from_jolt(linear)), from_jolt(angular)}, !body.IsActive()};
            } else {
                motions_[handle] = {.pose = pose(handle), .lost = true};
                any_lost = true;
            }
        }
    });
    lost_.clear();
    if (!any_lost) return;
    for (const Handle body : simulated_)
        if (motions_[body].lost) lost_.push_back(body);
}

} // namespace orrery::physics
