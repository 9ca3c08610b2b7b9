#pragma once

#include "explain/trail.hpp"

#include <orrery/app/app.hpp>
#include <orrery/ecs/change_watch.hpp>

#include <deque>
#include <set>
#include <unordered_map>

namespace orrery::replay {

/// What is known of one watched entity.
struct Life {
    std::string name;
    SharedCause spawned;
    SharedCause despawned;
    NamedEntity despawned_with;
    std::vector<Trail> trails;
    std::map<Entity, Reach> reaches; ///< by system
};

/// Lays each change to the watched entities at the door of the step that was under way. Changes are collected as each
/// step begins and ends, by comparing the values that were handed out for writing with copies.
class Journal final : ChangeWatch {
public:
    Journal(App& app, HistoryOptions options);

    const HistoryOptions& options() const { return options_; }
    void enter(const ProbeStep& step);
    void leave(const ProbeStep& step);
    /// Takes in all that has happened so far.
    void update();
    /// Called once a restore is complete. `same_run` says that the snapshot was not read from a file.
    void restored(bool same_run);
    /// Whether one has begun and is not complete.
    bool is_restoring() const { return restoring_; }

    void watch(Entity entity);
    Life* life_of(Entity entity);
    const std::set<Entity>& living() const { return living_; }
    std::vector<Entity> find(std::string_view name) const;
    /// With its present name, or its last.
    NamedEntity named(Entity entity) const;
    EntityHistory history(Entity entity, const Life& life) const;

private:
    struct Fallen {
        NamedEntity who;
        Entity parent;
    };
    /// An open step, or first of all the code outside any.
    struct Level {
        const ProbeStep* step = nullptr;
        SharedCause cause;
        std::vector<Write> lent;    // handed out already, and perhaps still to be written
        std::vector<Fallen> fallen; // from the first watched child on
    };
    struct Birth {
        Entity entity;
        SharedCause cause;
        bool considered = false;
    };

    void given(Entity entity, ComponentId component) override;
    void removing(Entity entity, ComponentId component) override;
    void despawning(Entity entity) override;
    void restoring() override { restoring_ = true; }

    const SharedCause& cause();
    SharedCause plain_cause(Cause::Kind kind) const;
    const void* value_of(Entity entity, ComponentId component) const;
    Life* living_life(Entity entity);
    Birth& birth_of(Entity entity);
    void consider(Entity entity);
    void note(Entity entity, Life& life, ComponentId component, const SharedCause& by, bool handed);
    void note_all(Entity entity, Life& life, const SharedCause& by);
    void bury(Entity entity, Life& life);
    void collect();
    void find_bare_entities();
    void look_again(const Level& level);
    void find_ancestors(Level& level);
    bool rewind(Entity entity, Life& life, std::uint64_t frame);

    App& app_;
    World& world_;
    HistoryOptions options_;
    ComponentId name_;
    ComponentId parent_;

    std::vector<Level> levels_;
    std::vector<Birth> births_; // by slot, watched or not
    std::unordered_map<Entity, Life> lives_;
    std::set<Entity> living_;
    std::deque<Entity> dead_; // oldest first
    std::set<Entity> bare_;   // the living that have been without components, whose end nothing may tell of
    std::vector<Entity> new_; // spawned or named since the last `collect`
    std::vector<Write> writes_;
    Entity despawning_;
    std::uint64_t version_ = 0;
    std::uint64_t frame_ = 0; // the last that it saw
    bool restoring_ = false;
};

} // namespace orrery::replay
