// Saving and restoring a Simulation. Jolt's saved state has no list of bodies or joints, and goes only into a system
// that has the same ones, with the same ids and in the same order.
#include "jolt/solver.hpp"

#include <orrery/ecs/error.hpp>

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>

namespace orrery::physics {
namespace {

constexpr std::uint64_t jolt_version = [] {
    using JPH::uint64;
    return JPH_VERSION_ID;
}();

/// Jolt's own recorder goes through a string stream, which takes several times as long.
class StateWriter final : public JPH::StateRecorder {
public:
    explicit StateWriter(std::vector<std::uint8_t>& bytes) : bytes_(&bytes) {}
    void finish() { bytes_->resize(used_); }

    void WriteBytes(const void* data, std::size_t size) override {
        if (used_ + size > bytes_->size()) bytes_->resize(used_ + size + 4096);
        std::memcpy(bytes_->data() + used_, data, size);
        used_ += size;
    }
    void ReadBytes(void* /*data*/, std::size_t /*size*/) override {}
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

private:
    std::vector<std::uint8_t>* bytes_;
    std::size_t used_ = 0;
};

class StateReader final : public JPH::StateRecorder {
public:
    explicit StateReader(std::span<const std::uint8_t> bytes) : left_(bytes) {}
    bool is_done() const { return !failed_ && left_.empty(); }
    template <class T>
    T take() {
        T value{};
        Read(value);
        return value;
    }
    void skip(std::size_t size) {
        failed_ = failed_ || size > left_.size();
        left_ = left_.subspan(std::min(size, left_.size()));
    }

    // Jolt does not look for the end. All ones is an id that nothing has, and so it stops at that.
    void ReadBytes(void* data, std::size_t size) override {
        if (size <= left_.size())
            std::memcpy(data, left_.data(), size);
        else
            std::memset(data, 0xFF, size);
        skip(size);
    }
    void WriteBytes(const void* /*data*/, std::size_t /*size*/) override {}
    bool IsEOF() const override { return failed_; }
    bool IsFailed() const override { return failed_; }

private:
    std::span<const std::uint8_t> left_;
    bool failed_ = false;
};

bool takes_numbers(StateReader& state, int count) {
    for (; count > 0; --count)
        if (!(std::abs(state.take<float>()) < 1e15F)) return false;
    return true;
}

bool takes_body(StateReader& state, JPH::BodyID id, bool moves) {
    constexpr int pose = 3 + 4, velocities_and_forces = 4 * 3, sleep_test = 3 * 4 + 1;
    if (state.take<JPH::BodyID>() != id || state.take<std::uint8_t>() > (moves ? 1 : 0)) return false;
    if (!takes_numbers(state, pose)) return false;
    return !moves || (takes_numbers(state, velocities_and_forces + sleep_test) && state.take<std::uint8_t>() <= 1);
}

bool takes_contacts(StateReader& state, std::size_t bodies) {
    constexpr std::size_t vector = 3 * sizeof(float), point = 3 * vector;
    const auto takes_id = [&] { return state.take<JPH::BodyID>().GetIndex() < bodies; };
    const auto takes_key = [&] {
        const auto key = state.take<JPH::SubShapeIDPair>();
        return std::max(key.GetBody1ID().GetIndex(), key.GetBody2ID().GetIndex()) < bodies;
    };
    for (auto pairs = state.take<std::uint32_t>(); pairs > 0; --pairs) {
        for (int end = 0; end < 2; ++end)
            if (!takes_id()) return false;
        state.skip(2 * vector);
        for (auto manifolds = state.take<std::uint32_t>(); manifolds > 0; --manifolds) {
            if (!takes_key()) return false;
            const auto points = state.take<std::uint16_t>();
            if (points > JPH::ContactConstraintManager::MaxContactPoints) return false;
            state.skip(vector + points * point);
        }
    }
    for (auto swept = state.take<std::uint32_t>(); swept > 0; --swept)
        if (!takes_key()) return false;
    return true;
}

} // namespace

// Jolt trusts what it reads, so this goes through it first, as far as the joints. Those it checks by itself.
void Simulation::Saved::check_solver() const {
    if (body_capacity < 2 * slots.size() || body_capacity > JPH::PhysicsSystem::cMaxBodiesLimit ||
        contact_capacity > max_contacts || (body_capacity == 0) != slots.empty() ||
        (contact_capacity < 4) != slots.empty())
        throw Error("the solver's room does not suit the number of bodies");
    if (solver_version != jolt_version || slots.empty()) return;

    StateReader state(solver_state);
    bool fits = state.take<JPH::EStateRecorderState>() == JPH::EStateRecorderState::All && takes_numbers(state, 4) &&
                state.take<std::uint32_t>() == slots.size() - free.size();
    for (Handle body = 0; fits && body < slots.size(); ++body)
        if (const Slot& slot = slots[body]; slot.built)
            fits = takes_body(state, JPH::BodyID(body, slot.sequence), slot.spec.traits.type != BodyType::Static);
    if (!fits || !takes_contacts(state, slots.size()) || state.take<std::uint32_t>() != joints.size())
        throw Error("the solver's state is not that of these bodies");
}

void Simulation::save(Saved& saved) const {
    const Solver& solver = *solver_;
    saved.metre = space_.metre();
    saved.gravity = gravity_;
    saved.slots = slots_;
    saved.motions = motions_;
    saved.free = free_;
    touches_.save(saved.touches);
    saved.roused = roused_;
    saved.stirred = stirred_;
    saved.disturbed = disturbed_;
    saved.body_capacity = static_cast<std::uint32_t>(solver.body_capacity);
    saved.contact_capacity = static_cast<std::uint32_t>(solver.contact_capacity);
    saved.solver_version = jolt_version;

    saved.joints.clear();
    saved.awake.clear();
    saved.unsure.clear();
    if (!solver.system) return saved.solver_state.clear();
    for (const JPH::Constraint* joint : solver.system->GetConstraints()) {
        const auto body = static_cast<Handle>(joint->GetUserData());
        saved.joints.push_back({body, joints_[body]});
    }
    for (const JPH::BodyID id : active_bodies(*solver.system)) saved.awake.insert(id.GetIndex());
    for (Handle body = 0; body < solver.bodies.size(); ++body)
        if (solver.bodies[body]->IsCollisionCacheInvalid()) saved.unsure.insert(body);
    StateWriter state(saved.solver_state);
    solver.system->SaveState(state);
    state.finish();
}

bool Simulation::trade_shapes(const Saved& saved, const HandleSet& changed) {
    Shapes& shapes = solver_->shapes;
    std::vector<const ShapeSpec*> acquired;
    bool made = true;
    changed.each([&](Handle body) {
        if (!made || body >= saved.slots.size() || !saved.slots[body].spec.entity) return;
        const ShapeSpec& shape = saved.slots[body].spec.shape;
        made = (shape.model || !shape.has_model()) && shapes.acquire(shape);
        if (made) acquired.push_back(&shape);
    });
    if (made) {
        changed.each([&](Handle body) {
            if (body < slots_.size() && spec(body).entity) shapes.release(spec(body).shape);
        });
    } else {
        for (const ShapeSpec* shape : acquired) shapes.release(*shape);
    }
    shapes.trim();
    return made;
}

void Simulation::restore_bodies(const Saved& saved, const HandleSet& changed) {
    Solver& solver = *solver_;
    changed.each([&](Handle body) {
        if (body < solver.bodies.size() && slots_[body].built)
            solver.interface().RemoveBody(solver.bodies[body]->GetID());
    });
    // From the top down, so that Jolt's list of free ids is in the order in which they will be asked for.
    for (; solver.bodies.size() > saved.slots.size(); solver.bodies.pop_back()) {
        solver.sweep_order.forget(solver.bodies.back()->GetID().GetIndex());
        solver.interface().DestroyBody(solver.bodies.back()->GetID());
    }
    solver.sweep_order.upset();

    slots_ = saved.slots;
    motions_ = saved.motions;
    free_ = saved.free;
    solver.bodies.resize(slots_.size());
    changed.each([&](Handle body) {
        if (body >= slots_.size()) return;
        if (slots_[body].built)
            solver.build(body, slots_[body], motions_[body], space_);
        else
            solver.hold_place(body);
    });
    solver.add_fresh();
}

void Simulation::restore_joints(const Saved& saved, const HandleSet& changed) {
    Solver& solver = *solver_;
    const std::size_t places = saved.joints.empty() ? 0 : slots_.size();
    const auto built = std::exchange(solver.constraints, std::vector<JPH::Ref<JPH::Constraint>>(places));
    joints_.resize(places);
    jointed_.clear();
    joints_by_target_.clear();
    for (const auto& [body, joint] : saved.joints) {
        const bool same = body < built.size() && built[body] && joints_[body] == joint && !changed.contains(body) &&
                          !changed.contains(joint.target);
        joints_[body] = joint;
        jointed_.insert(body);
        joints_by_target_.emplace(joint.target, body);
        if (same)
            solver.system->AddConstraint(solver.constraints[body] = built[body]);
        else
            build_joint(body);
    }
}

Simulation::Outcome Simulation::restore(const Saved& saved) {
    Solver& solver = *solver_;
    const Space space = space_.is_planar() ? Space::plane(saved.metre) : space_;
    const bool keeps_system = space == space_ && solver.body_capacity == saved.body_capacity &&
                              solver.contact_capacity == saved.contact_capacity;
    const auto is_same = [&](Handle body) {
        if (!keeps_system || body >= std::min(slots_.size(), saved.slots.size())) return false;
        const Slot &now = slots_[body], &then = saved.slots[body];
        return !unbuilt_.contains(body) && now.sequence == then.sequence && now.spec == then.spec;
    };
    HandleSet changed;
    for (Handle body = 0; body < std::max(slots_.size(), saved.slots.size()); ++body)
        if (!is_same(body)) changed.insert(body);
    if (!trade_shapes(saved, changed)) return Outcome::Refused;

    for (JPH::Constraint* joint : solver.constraints)
        if (joint) solver.system->RemoveConstraint(joint);
    if (!keeps_system) {
        space_ = space;
        solver.body_capacity = saved.body_capacity;
        solver.contact_capacity = saved.contact_capacity;
        solver.bodies.clear();
        solver.system = nullptr;
        if (saved.body_capacity != 0) solver.start(space_);
    }
    restore_bodies(saved, changed);
    restore_joints(saved, changed);

    gravity_ = saved.gravity;
    touches_.restore(saved.touches);
    roused_ = saved.roused;
    stirred_ = saved.stirred;
    disturbed_ = saved.disturbed;
    unbuilt_.clear();
    loose_joints_.clear();
    broken_.clear();
    simulated_.clear();
    lost_.clear();
    if (!solver.system) return Outcome::Exact;

    StateReader state(saved.solver_state);
    if (saved.solver_version != jolt_version || !solver.system->RestoreState(state) || !state.is_done()) {
        awake_ = saved.awake;
        grow(0, 0, true);
        return Outcome::Restarted;
    }
    for (Handle body = 0; body < slots_.size(); ++body) {
        if (saved.unsure.contains(body))
            solver.interface().InvalidateContactCache(solver.bodies[body]->GetID());
        else if (solver.bodies[body]->IsCollisionCacheInvalid())
            solver.bodies[body]->ValidateContactCacheInternal();
    }
    return Outcome::Exact;
}

} // namespace orrery::physics
