// Stepping the solver, and reading back what moved.
#include "jolt/solver.hpp"

namespace orrery::physics {
namespace {

/// Fewer awake bodies than this are not worth another thread.
constexpr std::size_t bodies_a_thread = 48;

} // namespace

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
