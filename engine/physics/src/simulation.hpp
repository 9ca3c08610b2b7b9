#pragma once

#include "joint_spec.hpp"
#include "space.hpp"
#include "touches.hpp"

#include <orrery/ecs/workers.hpp>
#include <orrery/physics/queries.hpp>

#include <expected>
#include <map>
#include <set>
#include <string>

namespace orrery::physics {

/// What a body would meet on a straight way.
struct SweepHit {
    /// How far along. Below 0, it is that deep inside already.
    float distance = 0;
    Handle body = no_body;
    /// Away from what it meets.
    Vec3 normal{0, 1, 0};
    /// Whether it meets a face, and not an edge or a corner.
    bool on_face = true;
};

/// Bodies and their stepping, with no knowledge of components. Only src/jolt/ sees the library behind it.
///
/// Its slots, free handles, joints and touches are plain data, and with the solver's own saved state they are all that
/// decides the future: growing moves to a new solver by just those.
class Simulation {
public:
    explicit Simulation(const Space& space);
    Simulation(const Simulation&) = delete;
    ~Simulation();

    // Changes. The error says why the shape cannot be made, and then nothing has changed.

    std::expected<Handle, std::string> add(const BodySpec& spec, const Pose& pose, const Twist& twist);
    /// Keeps its pose, its velocity and, unless it becomes or stops being a sensor, its touches.
    std::expected<void, std::string> replace(Handle body, const BodySpec& spec);
    void remove(Handle body);
    /// Wakes it, and whatever may rest on it or be in its way.
    void teleport(Handle body, const Pose& pose);
    /// A small correction, which wakes nothing.
    void nudge(Handle body, Vec3 offset);
    /// Wakes it.
    void set_twist(Handle body, const Twist& twist);
    /// Takes a character's friction with the ground away.
    void set_walking(Handle body, bool walking) { slots_[body].walking = walking; }
    void set_gravity(Vec3 gravity);
    /// Builds every body again, unless it is the space that they have.
    void set_space(const Space& space);
    /// Gives a body in the plane its one joint, which lasts until either end is removed.
    void set_joint(Handle body, const JointSpec& spec);
    void remove_joint(Handle body);
    /// Hands the changes to the solver. All below needs it first.
    void commit();

    /// An impulse on a dynamic body.
    void push(Handle body, Vec3 linear, Vec3 angular, const std::optional<Vec3>& point);
    /// False if there were more contacts than any solver can hold, so that some were left out.
    [[nodiscard]] bool step(float dt, Workers workers, unsigned threads);

    const Space& space() const { return space_; }
    const BodySpec& spec(Handle body) const { return slots_[body].spec; }
    /// Null if it has none.
    const JointSpec* joint(Handle body) const { return jointed_.contains(body) ? &joints_[body] : nullptr; }
    const HandleSet& jointed() const { return jointed_; }
    /// The joints that the last step broke, by their bodies.
    const std::map<Handle, BrokenJoint>& broken() const { return broken_; }
    /// Whether the two may touch, by their groups, carriers and joints.
    bool can_meet(Handle a, Handle b) const;
    /// Of a dynamic body.
    float mass(Handle body) const;
    const Pose& pose(Handle body) const { return motions_[body].pose; }
    const Twist& twist(Handle body) const { return motions_[body].twist; }
    bool is_awake(Handle body) const;
    /// Whether it fell asleep in the last step.
    bool fell_asleep(Handle body) const { return motions_[body].fell_asleep; }
    /// Those that the last step simulated, in rising order.
    std::span<const Handle> simulated() const { return simulated_; }
    /// Those that it gave no finite motion. They are back where they were, at rest.
    std::span<const Handle> lost() const { return lost_; }
    const Touches& touches() const { return touches_; }
    Vec3 gravity() const { return gravity_; }
    PhysicsCounts counts() const;

    /// The ray is finite, and its direction of length 1.
    std::optional<Hit3D> cast_ray(const Ray3D& ray) const;
    /// The solid bodies in the way of a convex one, nearest first.
    void sweep(Handle body, Vec3 direction, float length, std::vector<SweepHit>& hits) const;

    // In the plane.
    Place place(Handle body) const { return {pose(body).position, x_axis_of(space_.inward(pose(body).rotation))}; }
    const Figure& figure(Handle body) const { return *spec(body).shape.figure.shared; }
    /// Lists, in rising order, at least those bodies that a box meets on a move. Each has a figure.
    void find_along(const Box& box, Point motion, std::vector<Handle>& bodies) const;

    /// All that it keeps from one step to the next.
    struct Saved;
    enum class Outcome : std::uint8_t {
        Exact,
        Restarted, ///< the solver could not read its part, and has only the bodies' poses and velocities
        Refused,   ///< a shape cannot be made, and nothing has changed
    };
    /// Once committed.
    void save(Saved& saved) const;
    /// Bodies and joints that are still the same are kept, and only put back.
    [[nodiscard]] Outcome restore(const Saved& saved);

private:
    struct Solver;
    class Listener;

    struct Slot {
        BodySpec spec; ///< with no entity while the slot is free
        /// Tells the solver's caches a body from the one that had its handle before.
        std::uint8_t sequence = 0;
        /// Whether the solver has it. Until then a change only goes into its Motion.
        bool built = false;
        bool walking = false;
        /// In 2D, the part of its rotation that is out of the plane.
        std::optional<Quat> tilt;
    };
    struct Motion {
        Pose pose;
        Twist twist;
        bool fell_asleep = false;
        bool lost = false;
    };

    Twist limited(const Twist& twist, const BodySpec& spec) const;
    void set_pose(Handle body, const Pose& pose);
    void unbuild(Handle body);
    /// Moves to a larger solver: invisibly, or with `restart` back to how things stood before a step that overflowed.
    void grow(std::size_t bodies, std::size_t contacts, bool restart);
    /// Whether some body may go far enough in the step to be swept.
    bool may_sweep(float dt) const;
    void read_motions(Workers workers);
    /// Trades the shapes of those slots for the saved ones', unless one cannot be made.
    bool trade_shapes(const Saved& saved, const HandleSet& changed);
    void restore_bodies(const Saved& saved, const HandleSet& changed);
    void restore_joints(const Saved& saved, const HandleSet& changed);

    /// The bodies whose joints have an end on this one.
    std::vector<Handle> joints_at(Handle body) const;
    void rouse_ends(Handle body);
    /// Takes a joint out of the solver until the next commit.
    void loosen_joint(Handle body);
    void build_joint(Handle body);
    void keep_motors_awake();
    /// After a substep of that length.
    void weigh_joints(float seconds);

    Space space_;
    std::vector<Slot> slots_;
    std::vector<Motion> motions_;
    std::vector<Handle> free_;
    Touches touches_;
    Vec3 gravity_{0, 0, 0};

    std::vector<JointSpec> joints_; // by handle
    HandleSet jointed_;
    HandleSet loose_joints_;
    std::set<std::pair<Handle, Handle>> joints_by_target_;
    std::map<Handle, BrokenJoint> broken_;

    HandleSet unbuilt_;
    HandleSet roused_;  // to be woken, and to have its contacts looked for anew
    HandleSet stirred_; // changed since the last step, or simulated in this one
    HandleSet awake_;   // as the step began
    std::vector<Handle> simulated_;
    std::vector<Handle> lost_;
    std::vector<Bounds> disturbed_; // where sleepers are to be woken

    std::unique_ptr<Solver> solver_;
};

struct Simulation::Saved {
    struct Joint {
        Handle body = no_body;
        JointSpec spec;
    };

    float metre = 1;
    Vec3 gravity{0, 0, 0};
    std::vector<Slot> slots;
    std::vector<Motion> motions;
    std::vector<Handle> free;
    /// In the solver's order, which is that of solving them.
    std::vector<Joint> joints;
    Touches::Saved touches;
    HandleSet roused;
    HandleSet stirred;
    std::vector<Bounds> disturbed;

    /// A step that overflows loses the contacts of the one before, so the room decides the future too.
    std::uint32_t body_capacity = 0;
    std::uint32_t contact_capacity = 0;
    HandleSet awake;
    /// Those whose contacts are to be looked for anew, which the solver's own state leaves out.
    HandleSet unsure;
    /// With the options that it was built with.
    std::uint64_t solver_version = 0;
    std::vector<std::uint8_t> solver_state;

    /// Throws Error unless a simulation of that kind can have saved it.
    void check(bool planar) const;
    /// The part of that which knows the solver.
    void check_solver() const;
};

} // namespace orrery::physics
