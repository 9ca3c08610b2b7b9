#include "explain/journal.hpp"

#include <orrery/ecs/name.hpp>
#include <orrery/replay/explanation.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::replay {
namespace {

/// Up to so many watched entities, asking after each is quicker than going through all that was written.
constexpr std::size_t few_entities = 64;

Cause::Kind cause_kind(ProbeStep::Kind kind) {
    switch (kind) {
    case ProbeStep::Kind::System: return Cause::Kind::System;
    case ProbeStep::Kind::Commands: return Cause::Kind::Command;
    case ProbeStep::Kind::Callback: return Cause::Kind::Callback;
    case ProbeStep::Kind::Inbox: return Cause::Kind::Inbox;
    default: return Cause::Kind::Outside;
    }
}

} // namespace

Journal::Journal(App& app, HistoryOptions options)
    : ChangeWatch(app.world()),
      app_(app),
      world_(app.world()),
      options_(std::move(options)),
      name_(world_.component<Name>()),
      parent_(world_.component<Parent>()) {
    options_.depth = std::max<std::size_t>(options_.depth, 1);
    levels_.push_back({.cause = plain_cause(Cause::Kind::Earlier)});
    collect();
    levels_.back().cause.reset();
}

// Steps

void Journal::enter(const ProbeStep& step) {
    // A system may have thousands of parts, and looks again when it ends.
    if (step.kind != ProbeStep::Kind::Part) look_again(levels_.back());
    collect();
    if (step.kind == ProbeStep::Kind::Frame) {
        find_ancestors(levels_.back());
        levels_.back() = {levels_.back().step};
    }
    levels_.push_back({&step});
}

void Journal::leave(const ProbeStep& step) {
    if (levels_.back().step != &step) return; // entering it failed
    update();
    levels_.pop_back();
}

void Journal::update() {
    look_again(levels_.back());
    collect();
    find_ancestors(levels_.back());
}

SharedCause Journal::plain_cause(Cause::Kind kind) const {
    return std::make_shared<Cause>(kind, world_.time().frame);
}

const SharedCause& Journal::cause() {
    SharedCause& known = levels_.back().cause;
    if (known) return known;
    const std::uint64_t frame = world_.time().frame;
    Cause made{frame == 0 ? Cause::Kind::Loading : Cause::Kind::Outside, frame};
    for (const Level& level : std::span(levels_).subspan(1)) {
        const ProbeStep& step = *level.step;
        if (step.kind == ProbeStep::Kind::Part) {
            made.part = step.name;
            made.part_for = named(step.entity);
        } else {
            made.kind = cause_kind(step.kind);
            made.name = step.name;
        }
    }
    return known = std::make_shared<Cause>(std::move(made));
}

// What the world tells

void Journal::given(Entity entity, ComponentId component) {
    if (restoring_) return;
    if (Birth& birth = birth_of(entity); component == name_ && std::exchange(birth.considered, false))
        new_.push_back(entity);
    if (living_.contains(entity)) writes_.push_back({entity, component});
}

void Journal::removing(Entity entity, ComponentId component) {
    Life* const life = restoring_ ? nullptr : living_life(entity);
    if (!life) return;
    note(entity, *life, component, cause(), false);
    std::ranges::find(life->trails, component, &Trail::component)->note(nullptr, cause(), false);
    if (world_.components_of(entity).size() == 1) bare_.insert(entity);
}

void Journal::despawning(Entity entity) {
    if (restoring_ || std::exchange(despawning_, entity) == entity) return;
    consider(entity);
    Life* const life = living_life(entity);
    const auto* const parent = static_cast<const Parent*>(value_of(entity, parent_));
    if (std::vector<Fallen>& fallen = levels_.back().fallen; (life && parent) || !fallen.empty())
        fallen.push_back({named(entity), parent ? parent->entity : Entity{}});
    if (!life) return;
    note_all(entity, *life, cause());
    bury(entity, *life);
}

// Collecting

const void* Journal::value_of(Entity entity, ComponentId component) const {
    // A tag has no place, and any address says that it is there.
    const detail::Database& database = world_.database();
    const auto [column, row] = database.cell(entity, &database.component(component));
    return !column ? nullptr : column->component().info.size == 0 ? column : static_cast<const void*>(column->at(row));
}

Life* Journal::life_of(Entity entity) {
    const auto found = lives_.find(entity);
    return found == lives_.end() ? nullptr : &found->second;
}

Life* Journal::living_life(Entity entity) {
    Life* const life = life_of(entity);
    return life && !life->despawned ? life : nullptr;
}

Journal::Birth& Journal::birth_of(Entity entity) {
    if (entity.index() >= births_.size()) births_.resize(entity.index() + std::size_t{1});
    Birth& birth = births_[entity.index()];
    if (birth.entity != entity) {
        birth = {entity, cause()};
        new_.push_back(entity);
    }
    return birth;
}

void Journal::consider(Entity entity) {
    if (!world_.alive(entity) || std::exchange(birth_of(entity).considered, true)) return;
    if (!options_.watch || options_.watch(entity, world_.name(entity))) watch(entity);
}

void Journal::watch(Entity entity) {
    if (!world_.alive(entity) || entity.in_pipeline() || !living_.insert(entity).second) return;
    Life& life = lives_[entity] = {.spawned = birth_of(entity).cause};
    note_all(entity, life, life.spawned == cause() ? life.spawned : plain_cause(Cause::Kind::Earlier));
    if (life.trails.empty()) bare_.insert(entity);
}

void Journal::note(Entity entity, Life& life, ComponentId component, const SharedCause& by, bool handed) {
    const void* const value = value_of(entity, component);
    if (!value) return;
    if (component == name_) life.name = world_.name(entity);
    auto trail = std::ranges::find(life.trails, component, &Trail::component);
    if (trail == life.trails.end()) {
        const ComponentEntry* const entry = app_.catalog().find(component);
        const reflect::Type* type = entry ? entry->type : nullptr;
        if (component == name_) type = &reflect::type_of<Name>();
        if (component == parent_) type = &reflect::type_of<Parent>();
        const TypeInfo& info = world_.database().component(component).info;
        trail = life.trails.emplace(trail, component, type,
                                    info.move ? std::nullopt : std::optional<std::size_t>(info.size), options_.depth);
        watch_writes(component);
    }
    trail->note(value, by, handed);
}

void Journal::note_all(Entity entity, Life& life, const SharedCause& by) {
    for (const ComponentId component : world_.components_of(entity)) note(entity, life, component, by, false);
}

void Journal::bury(Entity entity, Life& life) {
    life.despawned = cause();
    living_.erase(entity);
    dead_.push_back(entity);
    for (; dead_.size() > options_.dead; dead_.pop_front())
        if (!living_.contains(dead_.front())) lives_.erase(dead_.front());
}

void Journal::collect() {
    if (restoring_) return;
    frame_ = world_.time().frame;
    catch_up();
    if (const std::uint64_t version = world_.database().version(); std::exchange(version_, version) != version)
        find_bare_entities();
    for (const Entity entity : std::exchange(new_, {})) consider(entity);

    if (living_.size() > few_entities) {
        take_writes(writes_);
    } else {
        std::array<Entity, few_entities> among;
        take_writes({among.begin(), std::ranges::copy(living_, among.begin()).out}, writes_);
    }
    Level& level = levels_.back();
    for (const Write& write : writes_) {
        Life* const life = living_life(write.entity);
        if (!life) continue;
        note(write.entity, *life, write.component, cause(), true);
        level.lent.push_back(write);
    }
    writes_.clear();
    catch_up(); // for the writes to components that have only now been seen
}

void Journal::find_bare_entities() {
    for (const detail::Table* table : world_.database().tables().subspan(1))
        if (table->columns().empty())
            for (const Entity entity : std::span(table->entities(), table->size())) birth_of(entity);
    std::erase_if(bare_, [this](Entity entity) {
        if (world_.alive(entity)) return false;
        if (Life* const life = living_life(entity)) bury(entity, *life);
        return true;
    });
}

void Journal::look_again(const Level& level) {
    if (restoring_) return;
    for (const Write& write : level.lent)
        if (Life* const life = living_life(write.entity)) note(write.entity, *life, write.component, cause(), false);
}

// Descendants go first, so from the last backwards each one's parent has been dealt with.
void Journal::find_ancestors(Level& level) {
    std::unordered_map<Entity, NamedEntity> highest;
    for (const auto& [who, parent] : std::views::reverse(level.fallen)) {
        NamedEntity& top = highest[who.entity] = who;
        if (!parent || world_.alive(parent)) continue;
        top = highest.try_emplace(parent, named(parent)).first->second;
        if (Life* const life = life_of(who.entity)) life->despawned_with = top;
    }
    level.fallen.clear();
}

// Restoring

void Journal::restored(bool same_run) {
    const std::uint64_t frame = world_.time().frame;
    // Of another run, or of frames that it has not seen, it knows nothing.
    const bool knows = same_run && frame <= frame_;
    const SharedCause restore = plain_cause(Cause::Kind::Restore);
    levels_.back() = {levels_.back().step, restore};
    restoring_ = false;
    despawning_ = {};
    writes_.clear();
    take_writes({}, writes_);

    for (Birth& birth : births_)
        if (birth.entity && !(knows && birth.cause->frame <= frame && world_.alive(birth.entity))) birth = {};
    const std::set<Entity> were_living = std::exchange(living_, {});
    for (auto life = lives_.begin(); life != lives_.end();)
        life = knows && rewind(life->first, life->second, frame) ? std::next(life) : lives_.erase(life);
    std::erase_if(dead_, [this](Entity entity) { return living_.contains(entity) || !lives_.contains(entity); });

    for (const Entity entity : were_living) watch(entity);
    new_ = world_.entities(); // their names may be others
    for (const Entity entity : std::vector(new_)) birth_of(entity).considered = false;
    collect();
    levels_.back().cause.reset();
}

/// False if the life is no longer true.
bool Journal::rewind(Entity entity, Life& life, std::uint64_t frame) {
    if (life.spawned->frame > frame) return false;
    if (!world_.alive(entity)) return life.despawned && life.despawned->frame <= frame;
    life.despawned.reset();
    life.despawned_with = {};
    life.reaches.clear();
    birth_of(entity).cause = life.spawned;
    living_.insert(entity);
    for (auto trail = life.trails.begin(); trail != life.trails.end();)
        trail = trail->rewind(frame, value_of(entity, trail->component())) ? trail + 1 : life.trails.erase(trail);
    note_all(entity, life, cause());
    if (world_.components_of(entity).empty()) bare_.insert(entity);
    return true;
}

// Answering

NamedEntity Journal::named(Entity entity) const {
    const auto life = lives_.find(entity);
    return {entity,
            life != lives_.end() && !world_.alive(entity) ? life->second.name : std::string(world_.name(entity))};
}

std::vector<Entity> Journal::find(std::string_view name) const {
    std::vector<Entity> found;
    for (const auto& [entity, life] : lives_)
        if (named(entity).name == name) found.push_back(entity);
    std::ranges::sort(found, {}, [this](Entity entity) { return std::pair(lives_.at(entity).spawned->frame, entity); });
    return found;
}

EntityHistory Journal::history(Entity entity, const Life& life) const {
    EntityHistory history{named(entity), world_.time().frame, *life.spawned};
    if (life.despawned) history.despawned = *life.despawned;
    history.despawned_with = life.despawned_with;
    for (const Trail& trail : life.trails) {
        ComponentHistory& component =
            history.components.emplace_back(trail.history([this](Entity other) { return explain(named(other)); }));
        component.key = component_key(world_.database().component(trail.component()).name);
    }
    std::ranges::sort(history.components, {}, &ComponentHistory::key);
    return history;
}

} // namespace orrery::replay
