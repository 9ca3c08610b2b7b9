#pragma once

#include "body_sync.hpp"

#include <orrery/components/movable.hpp>
#include <orrery/ecs/query.hpp>

namespace orrery::physics {

using Movables = Query<Entity, Mut<Movable>>;

/// Keeps each dynamic Movable on its ground. The game sets how fast it goes across; this makes that follow slopes and
/// platforms, and stop at walls.
class Characters {
public:
    Characters(Simulation& simulation, const BodySync& sync) : simulation_(&simulation), sync_(&sync) {}

    void before_step(Movables movables, float dt);
    /// Finds and reports the ground. With a `dt` of 0 nothing is moved.
    void after_step(Movables movables, float dt);

    /// All that it keeps from one step to the next.
    struct Saved;
    void save(Saved& saved) const;
    void restore(const Saved& saved);

private:
    struct Footing {
        Entity entity;
        /// Null in the air.
        Entity ground;
        Vec3 contact_normal{0, 1, 0};
        Vec3 slope_normal{0, 1, 0};
        Vec3 ground_velocity{0, 0, 0};
        // As the last step left them, to tell what the game has done since.
        Vec3 position{0, 0, 0};
        float rise = 0;
        /// Pushing against an edge lifts it over, but must not throw it into the air.
        float most_rise = max_speed;
        /// It has only just come down, and the solver has yet to stop it.
        bool landing = false;
        /// It is to stay on the ground through this step.
        bool held = false;
    };

    Footing& footing_of(Handle body);
    Vec3 velocity_at(Handle body, Vec3 point, float dt) const;
    Vec3 stop_at_walls(Handle body, Vec3 velocity, float dt);
    Vec3 stop_under_ceiling(Handle body, Vec3 velocity, float dt);
    float headroom(Handle body, float wanted);
    void find_notch(Handle body);
    void find_ground(Handle body, float dt);

    Simulation* simulation_;
    const BodySync* sync_;
    std::vector<Footing> footings_; // by handle
    std::vector<SweepHit> hits_;
};

struct Characters::Saved {
    std::vector<Footing> footings;
};

} // namespace orrery::physics
