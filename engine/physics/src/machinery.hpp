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
    /// Brings the bodies up to date with three tracked sets. `motions` has the Transform and the rigid body of all that
    /// ask for a body, `forms` what else makes one, and `characters` those that walk.
    /// `is_current(entity, transform, body)` is BodySync's, for that kind of rigid body.
    void read_changes(const auto& motions, const auto& forms, const auto& characters, const SyncContext& context,
                      const auto& is_current) {
        for (const Entity entity : motions.removed_entities()) sync.remove(entity, context);
        catch_up(motions, context);
        for (const auto [entity, transform, body] : motions.changed())
            if (!transform || !body || !is_current(entity, *transform, *body)) sync.mark(entity);
        for (const auto entities : {motions.added().entities(), forms.changed().entities(),
                                    characters.added().entities(), characters.removed_entities()})
            for (const Entity entity : entities)
                if (context.source.wants_body(entity)) sync.mark(entity);
        sync.read(context);
    }

    /// How far the bodies are those of the world.
    enum class Trust : std::uint8_t {
        Whole,
        Foreign, ///< they came from a file, whose removals other code may have tracked
        None,    ///< there are none
    };
    Trust trust = Trust::Whole;
    Simulation simulation;
    FaultLog faults;
    BodySync sync{simulation, faults};

private:
    /// Makes up for what a snapshot file lacked.
    void catch_up(const auto& bodies, const SyncContext& context) {
        const Trust was = std::exchange(trust, Trust::Whole);
        if (was == Trust::Foreign) sync.remove_unwanted(context);
        if (was != Trust::None || bodies.size() == 0) return;
        log::warning("the snapshot has no bodies that {} physics can use; they start anew from their components",
                     simulation.space().is_planar() ? "2D" : "3D");
        for (const Entity entity : bodies.all().entities()) sync.mark(entity);
    }
};

/// A module with the events and the phases that both use.
void physics_core(App& app);

/// Makes the machinery, which must live as long as the App, a part of its snapshots. `system` is the one that runs it.
void add_to_snapshots(App& app, std::string_view key, Machinery& machinery, Entity system);

} // namespace orrery::physics
