#pragma once

#include "touches.hpp"

#include <orrery/ecs/workers.hpp>
#include <orrery/physics/queries.hpp>

#include <expected>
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
/// Its slots, free handles and touches are plain data, and with the solver's own saved state they are all that decides
/// the future: growing moves to a new solver by just those.
class Simulation {
public:
    Simulation();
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
    /// Hands the changes to the solver. All below needs it first.
    void commit();

    /// An impulse on a dynamic body.
    void push(Handle body, Vec3 linear, Vec3 angular, const std::optional<Vec3>& point);
    /// False if there were more contacts than any solver can hold, so that some were left out.
    [[nodiscard]] bool step(float dt, Workers workers, unsigned threads);

    const BodySpec& spec(Handle body) const { return slots_[body].spec; }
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
    std::optional<RayHit> cast_ray(const Ray& ray) const;
    /// The solid bodies in the way of a convex one, nearest first.
    void sweep(Handle body, Vec3 direction, float length, std::vector<SweepHit>& hits) const;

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
    };
    struct Motion {
        Pose pose;
        Twist twist;
        bool fell_asleep = false;
        bool lost = false;
    };

    void unbuild(Handle body);
    /// Moves to a larger solver: invisibly, or with `restart` back to how things stood before a step that overflowed.
    void grow(std::size_t bodies, std::size_t contacts, bool restart);
    void read_motions(Workers workers);

    std::vector<Slot> slots_;
    std::vector<Motion> motions_;
    std::vector<Handle> free_;
    Touches touches_;
    Vec3 gravity_{0, 0, 0};

    HandleSet unbuilt_;
    HandleSet stirred_; // changed since the last step, or simulated in this one
    HandleSet awake_;   // as the step began
    std::vector<Handle> simulated_;
    std::vector<Handle> lost_;
    std::vector<Bounds> disturbed_; // where sleepers are to be woken

    std::unique_ptr<Solver> solver_;
};

} // namespace orrery::physics
