// Making, changing and removing bodies.
#include "jolt/allocator.hpp"
#include "jolt/figure_shape.hpp"
#include "jolt/solver.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/RegisterTypes.h>
#include <glm/geometric.hpp>

namespace orrery::physics {
namespace {

void start_jolt() {
    [[maybe_unused]] static const bool started = [] {
        if (!JPH::Factory::sInstance) { // or else the program uses Jolt itself
            register_allocator();
            JPH::Factory::sInstance = new JPH::Factory; // for as long as the process
            JPH::RegisterTypes();
        }
        register_figure_shape();
        return true;
    }();
}

/// In doubles, so that no square overflows.
Vec3 at_most(glm::dvec3 velocity, double most) {
    const double speed = glm::length(velocity);
    return speed > most ? velocity * (most / speed) : velocity;
}

JPH::BodyCreationSettings settings_for(const BodySpec& spec, const JPH::Shape* shape, bool planar) {
    const Figure* const figure = spec.shape.figure.shared.get();
    const Traits& traits = spec.traits;
    const bool shapeless = spec.shape.kind == ShapeSpec::Kind::None;
    JPH::BodyCreationSettings settings;
    settings.SetShape(shape);
    settings.mMotionType = traits.type == BodyType::Dynamic     ? JPH::EMotionType::Dynamic
                           : traits.type == BodyType::Kinematic ? JPH::EMotionType::Kinematic
                                                                : JPH::EMotionType::Static;
    settings.mObjectLayer = shapeless ? Shapeless : traits.type == BodyType::Static ? Still : Moving;
    settings.mUserData = (spec.character ? IsCharacter : 0) | (spec.carrier && !planar ? IsCarried : 0) |
                         (figure && figure->has_one_way() ? HasOneWay : 0);
    settings.mIsSensor = spec.sensor;
    settings.mFriction = traits.friction;
    settings.mRestitution = traits.restitution;
    settings.mLinearDamping = traits.linear_damping;
    settings.mAngularDamping = traits.angular_damping;
    settings.mGravityFactor = traits.gravity_factor;
    settings.mAllowSleeping = traits.can_sleep;
    settings.mCollideKinematicVsNonDynamic = spec.walker;
    settings.mMaxLinearVelocity = max_speed;
    settings.mMaxAngularVelocity = max_spin;
    // It costs nothing until a body moves most of its own radius in a step. A figure chooses what stops it.
    if (traits.type == BodyType::Dynamic && (traits.is_swept || planar) && !shapeless && !spec.sensor)
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    using enum JPH::EAllowedDOFs;
    if (planar) settings.mAllowedDOFs = traits.can_turn ? Plane2D : TranslationX | TranslationY;
    if (spec.character) {
        settings.mAllowedDOFs = TranslationX | TranslationY | TranslationZ;
        settings.mEnhancedInternalEdgeRemoval = true;
    }

    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    JPH::MassProperties& mass = settings.mMassPropertiesOverride;
    if (traits.type == BodyType::Dynamic && !shapeless)
        mass = shape->GetMassProperties();
    else
        mass = {1, JPH::Mat44::sIdentity()};
    if (traits.type == BodyType::Dynamic && traits.mass > 0) mass.ScaleToMass(std::max(traits.mass, min_mass));
    return settings;
}

} // namespace

Simulation::Solver::Solver(Simulation& simulation)
    : groups(simulation), listener(simulation), nothing(new JPH::EmptyShape) {}

void Simulation::Solver::build(Handle handle, const Slot& slot, const Motion& motion, const Space& space) {
    const JPH::RefConst<JPH::Shape> shape = slot.spec.shape.kind == ShapeSpec::Kind::Flat
                                                ? make_figure_shape(slot.spec, space)
                                                : JPH::RefConst<JPH::Shape>(shapes.find(slot.spec.shape));
    JPH::BodyCreationSettings settings = settings_for(slot.spec, shape, space.is_planar());
    settings.mPosition = to_jolt(space.inward(motion.pose.position));
    settings.mRotation = to_jolt(space.inward(motion.pose.rotation));
    settings.mLinearVelocity = to_jolt(space.inward(motion.twist.linear));
    settings.mAngularVelocity = to_jolt(motion.twist.angular);
    if (space.is_planar()) settings.mCollisionGroup = {&groups, handle, 0};

    // Jolt takes the inertia of anything as slight as a marble for none, and gives it a metre-wide ball's. So such a
    // body is made heavier, and lightened afterwards.
    JPH::MassProperties& mass = settings.mMassPropertiesOverride;
    const float kilograms = mass.mMass, inertia = mass.mInertia.GetDiagonal3().ReduceMax();
    const bool slight = inertia < 1e-3F;
    if (slight) mass.ScaleToMass(kilograms / inertia);

    if (bodies[handle]) interface().DestroyBody(bodies[handle]->GetID());
    bodies[handle] = interface().CreateBodyWithID(JPH::BodyID(handle, slot.sequence), settings);
    if (slight) bodies[handle]->GetMotionProperties()->ScaleToMass(kilograms);
    fresh.push_back(bodies[handle]->GetID());
    sweep_order.note(*bodies[handle]);
}

void Simulation::Solver::hold_place(Handle handle) {
    sweep_order.forget(handle);
    if (bodies[handle]) interface().DestroyBody(bodies[handle]->GetID());
    bodies[handle] = interface().CreateBodyWithID(
        JPH::BodyID(handle, 0),
        {nothing.GetPtr(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, Shapeless});
}

void Simulation::Solver::add_fresh() {
    if (fresh.empty()) return;
    const int count = static_cast<int>(fresh.size());
    const JPH::BodyInterface::AddState batch = interface().AddBodiesPrepare(fresh.data(), count);
    interface().AddBodiesFinalize(fresh.data(), count, batch, JPH::EActivation::DontActivate);
    added_since_sorted += fresh.size();
    fresh.clear();
    // The trees keep the nodes of removed bodies until they are rebuilt, and have only so many.
    if (added_since_sorted > body_capacity / 4) {
        system->OptimizeBroadPhase();
        sweep_order.upset();
        added_since_sorted = 0;
    }
}

Simulation::Simulation(const Space& space) : space_(space) {
    start_jolt();
    solver_ = std::make_unique<Solver>(*this);
}

Simulation::~Simulation() = default;

Twist Simulation::limited(const Twist& twist, const BodySpec& spec) const {
    if (spec.traits.type == BodyType::Static) return {};
    const auto [linear, angular] = space_.confined(twist);
    return {at_most(linear, max_speed * space_.length()),
            spec.character || !spec.traits.can_turn ? Vec3(0) : at_most(angular, max_spin)};
}

void Simulation::set_pose(Handle body, const Pose& pose) {
    motions_[body].pose = pose;
    const Quat flat = space_.inward(pose.rotation);
    slots_[body].tilt = flat == pose.rotation ? std::nullopt : std::optional(glm::conjugate(flat) * pose.rotation);
}

std::expected<Handle, std::string> Simulation::add(const BodySpec& spec, const Pose& pose, const Twist& twist) {
    if (free_.empty() && slots_.size() >= JPH::PhysicsSystem::cMaxBodiesLimit / 2)
        return std::unexpected("there are " + std::to_string(slots_.size()) + " bodies already, which is the most");
    if (auto shape = solver_->shapes.acquire(spec.shape); !shape) return std::unexpected(std::move(shape).error());
    if (free_.empty()) {
        free_.push_back(static_cast<Handle>(slots_.size()));
        slots_.emplace_back();
        motions_.emplace_back();
    }
    const Handle body = free_.back();
    free_.pop_back();
    slots_[body].spec = spec;
    motions_[body] = {.twist = limited(twist, spec)};
    set_pose(body, pose);
    unbuilt_.insert(body);
    return body;
}

void Simulation::unbuild(Handle body) {
    unbuilt_.insert(body);
    if (!std::exchange(slots_[body].built, false)) return;
    for (const Handle owner : joints_at(body)) loosen_joint(owner);
    disturbed_.push_back(bounds_of(*solver_->bodies[body]));
    solver_->interface().RemoveBody(solver_->bodies[body]->GetID());
}

std::expected<void, std::string> Simulation::replace(Handle body, const BodySpec& spec) {
    if (auto shape = solver_->shapes.acquire(spec.shape); !shape) return shape;
    unbuild(body);
    Slot& slot = slots_[body];
    solver_->shapes.release(slot.spec.shape);
    if (slot.spec.sensor != spec.sensor) {
        touches_.body_gone(body);
        ++slot.sequence;
    }
    slot.spec = spec;
    motions_[body].twist = limited(motions_[body].twist, spec);
    return {};
}

void Simulation::remove(Handle body) {
    for (const Handle owner : joints_at(body)) remove_joint(owner);
    unbuild(body);
    Slot& slot = slots_[body];
    solver_->shapes.release(slot.spec.shape);
    slot = {.sequence = static_cast<std::uint8_t>(slot.sequence + 1)};
    touches_.body_gone(body);
    free_.push_back(body);
}

void Simulation::teleport(Handle body, const Pose& pose) {
    set_pose(body, pose);
    if (!slots_[body].built) return;
    for (const Handle owner : joints_at(body)) rouse_ends(owner);
    const JPH::Body& moved = *solver_->bodies[body];
    disturbed_.push_back(bounds_of(moved));
    solver_->interface().SetPositionAndRotation(moved.GetID(), to_jolt(space_.inward(pose.position)),
                                                to_jolt(space_.inward(pose.rotation)), JPH::EActivation::Activate);
    if (moved.IsStatic()) {
        disturbed_.push_back(bounds_of(moved));
        solver_->sweep_order.upset();
    }
    stirred_.insert(body);
}

void Simulation::nudge(Handle body, Vec3 offset) {
    motions_[body].pose.position += offset;
    solver_->interface().SetPosition(solver_->bodies[body]->GetID(), to_jolt(space_.inward(pose(body).position)),
                                     JPH::EActivation::DontActivate);
}

void Simulation::set_twist(Handle body, const Twist& twist) {
    const Twist& kept = motions_[body].twist = limited(twist, spec(body));
    if (!slots_[body].built || spec(body).traits.type == BodyType::Static) return;
    JPH::Body& moved = *solver_->bodies[body];
    moved.SetLinearVelocity(to_jolt(space_.inward(kept.linear)));
    moved.SetAngularVelocity(to_jolt(kept.angular));
    // Activating restarts the wait for sleep too. A character's velocity is set all the time, even as it stands.
    if (!moved.IsActive() || !spec(body).character) solver_->interface().ActivateBody(moved.GetID());
}

void Simulation::push(Handle body, Vec3 linear, Vec3 angular, const std::optional<Vec3>& point) {
    const JPH::Body& pushed = *solver_->bodies[body];
    if (!pushed.IsDynamic() || (linear == Vec3(0) && angular == Vec3(0))) return;
    glm::dvec3 turn = angular;
    const Vec3 centre = space_.outward(from_jolt(pushed.GetCenterOfMassPosition()));
    if (point) turn += glm::cross(glm::dvec3(*point - centre), glm::dvec3(linear));
    turn /= space_.length() * space_.length();
    const JPH::Mat44 yields = pushed.GetInverseInertia();
    glm::dvec3 velocity = twist(body).linear, spin = twist(body).angular;
    velocity += glm::dvec3(linear) * double{pushed.GetMotionProperties()->GetInverseMass()};
    for (int axis = 0; axis < 3; ++axis) spin += glm::dvec3(from_jolt(yields.GetColumn3(axis))) * turn[axis];
    set_twist(body, {at_most(velocity, max_speed * space_.length()), at_most(spin, max_spin)});
}

void Simulation::set_gravity(Vec3 gravity) {
    if (std::exchange(gravity_, gravity) != gravity) disturbed_.push_back({Vec3(-1e12F), Vec3(1e12F)});
}

void Simulation::set_space(const Space& space) {
    if (space == space_) return;
    for (Handle body = 0; body < slots_.size(); ++body) unbuild(body);
    space_ = space;
}

bool Simulation::can_meet(Handle a, Handle b) const {
    const auto accepts = [&](Handle one, Handle other) {
        const JointSpec* const tie = joint(one);
        return (spec(one).filter & spec(other).membership) != 0 && !(tie && tie->target == other && !tie->collides);
    };
    return accepts(a, b) && accepts(b, a) && !are_joined(spec(a), spec(b));
}

float Simulation::mass(Handle body) const {
    return 1 / solver_->bodies[body]->GetMotionProperties()->GetInverseMass();
}

bool Simulation::is_awake(Handle body) const {
    return slots_[body].built && solver_->bodies[body]->IsActive();
}

PhysicsCounts Simulation::counts() const {
    return {.bodies = slots_.size() - free_.size(),
            .awake = solver_->system ? solver_->system->GetNumActiveBodies(JPH::EBodyType::RigidBody) : 0,
            .shapes = solver_->shapes.size(),
            .contacts = touches_.size(),
            .body_capacity = solver_->body_capacity / 2,
            .contact_capacity = solver_->contact_capacity};
}

} // namespace orrery::physics
