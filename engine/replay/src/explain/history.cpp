#include "explain/journal.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/name.hpp>
#include <orrery/ecs/phase.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery {

std::string_view component_key(std::string_view name) {
    return name == type_name<Name>() ? "name" : name == type_name<Parent>() ? "parent" : name;
}

const Change* ComponentHistory::last_change(std::string_view field) const {
    const auto within = [field](const FieldChange& change) {
        return change.path.starts_with(field) &&
               (change.path.size() == field.size() || std::string_view(".[").contains(change.path[field.size()]));
    };
    const auto found = std::ranges::find_if(changes, [&](const Change& change) {
        return change.kind == Change::Kind::Changed ? std::ranges::any_of(change.fields, within)
                                                    : change.kind != Change::Kind::Removed;
    });
    return found == changes.end() ? nullptr : &*found;
}

const ComponentHistory* EntityHistory::find(std::string_view key) const {
    const auto found = std::ranges::find(components, key, &ComponentHistory::key);
    return found == components.end() ? nullptr : &*found;
}

bool Reach::matches() const {
    // A per-entity system is not called for an entity that its rows leave out, but its other queries may still find it.
    return std::ranges::any_of(queries, [](const QueryMatch& query) {
        return query.source != QueryMatch::Source::SubWorld && query.matches();
    });
}

/// Hands the steps to the journal, and keeps count of systems' turns.
class History::Recorder final : FrameProbe {
public:
    Recorder(App& app, HistoryOptions options)
        : FrameProbe(app.world()), world(app.world()), journal(app, std::move(options)), since_(world.time().frame) {}

    void restored(bool same_run) {
        journal.restored(same_run);
        turns_.clear();
        since_ = world.time().frame;
    }

    Entity system_named(std::string_view name) const {
        if (const Entity system = world.find_system(name)) return system;
        std::vector<std::string_view> known;
        for (const auto [entity, tag] : world.query<Entity, const IsSystem>()) known.push_back(world.name(entity));
        throw Error("there is no system " + reflect::quote(name) + reflect::suggestion(name, known));
    }

    SystemHistory of_system(Entity system) const {
        const auto found = turns_.find(system);
        SystemHistory history = found == turns_.end() ? SystemHistory{} : found->second;
        history.info = world.inspect(system);
        history.waits = waits_of(world, system);
        history.frame = world.time().frame;
        history.since = since_;
        return history;
    }

    World& world;
    replay::Journal journal;

private:
    void begin(const ProbeStep& step) override {
        if (step.kind == ProbeStep::Kind::Frame && journal.is_restoring()) restored(false); // one that failed halfway
        journal.enter(step);
        match_watched(step);
    }
    void end(const ProbeStep& step, const Turn& turn) noexcept override {
        journal.leave(step);
        count(step, turn);
    }
    void left_out(const ProbeStep& step, const Turn& turn) override {
        match_watched(step);
        count(step, turn);
    }

    bool follows(const ProbeStep& step) const {
        return step.kind == ProbeStep::Kind::System && step.entity &&
               std::ranges::contains(journal.options().systems, step.name);
    }

    void match_watched(const ProbeStep& step) {
        if (!follows(step)) return;
        matched_.assign(journal.living().begin(), journal.living().end());
        std::erase_if(matched_, [this](Entity entity) { return !world.alive(entity); });
        for (const Entity entity : matched_) {
            Reach& reach = journal.life_of(entity)->reaches[step.entity];
            reach.queries = match_entity(world, step.entity, entity);
            reach.frame = world.time().frame;
            reach.turn.reset();
        }
    }

    void count(const ProbeStep& step, const Turn& turn) {
        if (step.kind != ProbeStep::Kind::System || !step.entity) return;
        const bool ran = turn.outcome == Turn::Outcome::Ran;
        SystemHistory& history = turns_[step.entity];
        ++history.turns[turn.outcome];
        history.last_turn = turn;
        history.last_turn_frame = world.time().frame;
        if (ran) history.last_ran = history.last_turn_frame;
        if (!follows(step)) return;
        for (const Entity entity : matched_) {
            replay::Life* const life = journal.life_of(entity);
            if (!life || !life->reaches.contains(step.entity)) continue;
            Reach& reach = life->reaches[step.entity];
            reach.turn = turn;
            if (ran && reach.matches()) reach.last_reached = reach.frame;
        }
    }

    std::map<Entity, SystemHistory> turns_;
    std::vector<Entity> matched_; // as the last followed system began
    std::uint64_t since_;
};

History::History(App& app, HistoryOptions options) : recorder_(std::make_shared<Recorder>(app, std::move(options))) {
    SavedState::of(app).after_restore([weak = std::weak_ptr(recorder_)](Restored from) {
        if (const std::shared_ptr<Recorder> recorder = weak.lock()) recorder->restored(from == Restored::FromMemory);
    });
}

History::~History() = default;

void History::watch(Entity entity) {
    recorder_->journal.update();
    recorder_->journal.watch(entity);
    recorder_->journal.update();
}

std::vector<Entity> History::find(std::string_view name) const {
    recorder_->journal.update();
    return recorder_->journal.find(name);
}

std::optional<EntityHistory> History::of_entity(Entity entity) const {
    replay::Journal& journal = recorder_->journal;
    journal.update();
    const replay::Life* const life = journal.life_of(entity);
    return life ? std::optional(journal.history(entity, *life)) : std::nullopt;
}

SystemHistory History::of_system(std::string_view system) const {
    return recorder_->of_system(recorder_->system_named(system));
}

Reach History::reach(std::string_view system, Entity entity) const {
    World& world = recorder_->world;
    replay::Journal& journal = recorder_->journal;
    const Entity asked = recorder_->system_named(system);
    journal.update();
    const replay::Life* const life = journal.life_of(entity);
    Reach reach;
    if (life && life->reaches.contains(asked)) {
        reach = life->reaches.at(asked);
    } else {
        reach.frame = world.time().frame;
        if (world.alive(entity)) reach.queries = match_entity(world, asked, entity);
    }
    static_cast<NamedEntity&>(reach) = journal.named(entity);
    reach.system = system;
    reach.form = world.inspect(asked).form;
    reach.alive = world.alive(entity);
    return reach;
}

} // namespace orrery
