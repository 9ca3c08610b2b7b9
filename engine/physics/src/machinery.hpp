#pragma once

#include "body_sync.hpp"

#include <orrery/app/app.hpp>

namespace orrery::physics {

/// What the systems of 2D and of 3D both hold and do.
struct Machinery {
    explicit Machinery(const Space& space = {}) : simulation(space) {}

    bool is_awake(Entity entity) const;
    void note_frame_moves(const Tree& tree, const BodySource& source, const Time& time, const TimeSettings& pace);
    /// Those for entities that have no body here are left alone.
    void push(Events<Impulse> impulses, Events<Force> forces, const TimeSettings& pace, const Tree& tree);
    /// The keys, of the settings and of the body's component, are for messages.
    void step(const SyncContext& context, unsigned threads, std::string_view settings_key, std::string_view body_key);
    void publish(Publish<BodyContactEnded> ended, Publish<BodyContactBegan> began) const;

    Simulation simulation;
    FaultLog faults;
    BodySync sync{simulation, faults};
};

/// A module with the events and the phases that both use.
void physics_core(App& app);

} // namespace orrery::physics
