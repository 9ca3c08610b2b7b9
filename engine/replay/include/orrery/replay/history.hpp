// Who changed this, and why did my system not run? <orrery/replay/explanation.hpp> puts the answers into words.
#pragma once

#include <orrery/ecs/inspect.hpp>
#include <orrery/ecs/probe.hpp>
#include <orrery/ecs/reasons.hpp>
#include <orrery/reflect/value.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace orrery {

class App;

/// An entity with the name that it had, which outlasts it.
struct NamedEntity {
    Entity entity;
    std::string name;
};

/// What a history calls the component that the world knows by this name: the same, but `name` and `parent` for those
/// two.
std::string_view component_key(std::string_view name);

/// Who did something, and when.
struct Cause {
    enum class Kind : std::uint8_t {
        System,   ///< directly, in its turn
        Command,  ///< of a system, at a sync point
        Callback, ///< for an event
        Inbox,
        Loading, ///< code that ran before the first frame
        Outside, ///< code that ran after `frame`, and before the next
        Restore, ///< a snapshot of `frame` brought it
        Earlier, ///< it was so already when watching began, after `frame`
    };

    Kind kind = Kind::Earlier;
    std::uint64_t frame = 0;
    std::string name; ///< of the system or the event
    /// The innermost ProbePart, if any, such as a script's file; and the entity that it acted for.
    std::string part;
    NamedEntity part_for;
};

struct FieldChange {
    std::string path; ///< `position`, `waves[2].count`
    /// As in a dump, but an entity is its name and id. Null where there was none.
    reflect::Value before;
    reflect::Value after;
};

/// All that one cause did to one component.
struct Change {
    enum class Kind : std::uint8_t {
        Added,
        Changed,
        Removed,
        Found, ///< with no known past: the cause is Restore or Earlier
    };

    Kind kind = Kind::Found;
    Cause cause;
    std::vector<FieldChange> fields; ///< of a changed value, if the component is registered; the first 1,000
    bool gap_follows = false;        ///< whether changes between this and the next were let go
};

struct ComponentHistory {
    std::string key;
    bool present = false; ///< now, or as the entity died
    /// False for one that is neither registered nor trivially copyable. Writing it then never counts as a change.
    bool compared = true;
    reflect::Value value; ///< its last, if it is registered and can be copied
    /// Newest first, and never empty: the latest few, and of the older ones each field's last.
    std::vector<Change> changes;
    /// The last who was handed it for writing since then, and left it as it was.
    std::optional<Cause> handed;

    /// The one that gave a top-level field its value, or null if that is not known.
    const Change* last_change(std::string_view field) const;
};

struct EntityHistory : NamedEntity {
    std::uint64_t frame = 0; ///< at which this was asked
    Cause spawned;
    std::optional<Cause> despawned;
    /// The highest of its ancestors that the same cause despawned, if any.
    NamedEntity despawned_with;
    std::vector<ComponentHistory> components; ///< all that it has had, by key

    /// Null if it has not had one.
    const ComponentHistory* find(std::string_view key) const;
};

struct SystemHistory {
    SystemInfo info;
    Waits waits;
    std::uint64_t frame = 0; ///< at which this was asked
    /// The rest covers the frames after this one, at which the history began or a snapshot was last restored.
    std::uint64_t since = 0;
    std::map<Turn::Outcome, std::uint64_t> turns;
    std::optional<Turn> last_turn;
    std::uint64_t last_turn_frame = 0;
    std::optional<std::uint64_t> last_ran;
};

/// Whether a system's parameters lead to an entity.
struct Reach : NamedEntity {
    std::string system;
    SystemForm form = SystemForm::PerFrame;
    /// The system's last turn while the entity lived, and its frame. Without one, this is how things stand now.
    std::optional<Turn> turn;
    std::uint64_t frame = 0;
    bool alive = true; ///< now
    std::vector<QueryMatch> queries;
    /// The last frame in which it ran and the entity matched.
    std::optional<std::uint64_t> last_reached;

    /// Whether the entity is among its rows, or in a query, a tracked set or a cascade. A sub-world does not count.
    bool matches() const;
};

struct HistoryOptions {
    /// Which entities to watch; without it, all. It is asked as one is spawned or named, and may only read.
    /// It must not throw.
    std::function<bool(Entity entity, std::string_view name)> watch{};
    /// For these, `reach` tells of their last turn. Each turn then costs time for each watched entity.
    std::vector<std::string> systems{};
    /// How many of a component's latest changes are kept, with a copy of the value for each.
    std::size_t depth = 4;
    /// How many despawned entities are remembered.
    std::size_t dead = 10'000;
};

/// Notes who does what to an App's entities, from its making on. It changes no result. While there is one, systems run
/// one by one, as under any FrameProbe. Make it between frames; it must not outlive the App.
///
/// It may be asked at any time, also from a probe. Restoring an earlier snapshot takes back all that came after.
class History {
public:
    explicit History(App& app, HistoryOptions options = {});
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    /// Watches one more from now on, if it is alive.
    void watch(Entity entity);
    /// The watched entities of that name, living or dead, in the order of their spawning.
    std::vector<Entity> find(std::string_view name) const;

    /// Empty for an entity that was not watched, or has been forgotten.
    std::optional<EntityHistory> of_entity(Entity entity) const;
    /// These two throw Error if there is no such system, and suggest the nearest name.
    SystemHistory of_system(std::string_view system) const;
    Reach reach(std::string_view system, Entity entity) const;

private:
    class Recorder;

    std::shared_ptr<Recorder> recorder_;
};

} // namespace orrery
