#include "events/event_bus.hpp"
#include "pipeline/system.hpp"
#include "storage/catalog.hpp"
#include "tracking/cascade_state.hpp"
#include "tracking/change_filter.hpp"
#include "tracking/tracker.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// Brings an index up to date before its system runs.
struct IndexUpdate final : ParamState {
    explicit IndexUpdate(ValueIndex& updated) : index(&updated) {}
    void before_run() override { index->update(); }

    ValueIndex* index;
};

TermList list_terms(Database& database, void (*describe)(TermList&)) {
    TermList terms(database);
    describe(terms);
    return terms;
}

/// `tracked` says that the system drains a log of writes. A sparse component has one for all tables, so any writer of
/// it, wherever, is then in conflict.
void note_terms(Declared& declared, QueryState& query, bool tracked) {
    for (const Term& term : query.terms()) {
        const bool everywhere = term.component->sparse && (tracked || term.since != Since::Ever);
        declared.components.push_back({term.component, term.access, everywhere ? nullptr : &query});
    }
}

} // namespace

template <class T>
T& Binder::keep(T* state) {
    params_->states.emplace_back(state);
    return *state;
}

QueryState& Binder::query(TermList terms, bool own_rows) {
    auto made = std::make_unique<QueryState>(std::move(terms), true);
    QueryState& query =
        own_rows ? *(system_->rows_ = std::move(made)) : *params_->queries.emplace_back(std::move(made));
    note_terms(system_->declared_, query, false);

    const std::span<const Term> all = query.terms();
    for (auto term = all.begin(); term != all.end();) {
        const Term& first = *term;
        std::vector<Component*> components;
        for (; term != all.end() && term->field == first.field; ++term) components.push_back(term->component);
        if (first.since == Since::Ever) continue;
        auto filter = std::make_unique<ChangeFilter>(query, components, first.since);
        filter->owner = &system_->owner_of_logs;
        system_->declared_.change_filters.push_back(filter.get());
        (own_rows ? system_->row_filters_ : params_->states).push_back(std::move(filter));
        system_->declared_.tracks = true;
    }
    return query;
}

QueryState& Binder::query(void (*describe)(TermList&)) {
    return query(list_terms(*database_, describe), false);
}

void Binder::make_rows() {
    query(std::move(rows_), true);
}

Reach& Binder::reach(void (*describe)(TermList&)) {
    const TermList terms = list_terms(*database_, describe);
    for (const Term& term : terms.terms())
        system_->declared_.components.push_back({term.component, term.access, nullptr});
    // It offers names and the hierarchy too, so it must see the declared commands that change those.
    for (const Component* component : {database_->catalog().name, database_->catalog().parent})
        system_->declared_.components.push_back({component, Access::None, nullptr});
    return *params_->reaches.emplace_back(new Reach{database_, terms.terms()});
}

Resource& Binder::resource(const ResourceType& type, bool write, bool required) {
    Resource& resource = database_->resource(type);
    system_->declared_.resources.push_back({&resource, write, required});
    return resource;
}

Tracker& Binder::tracker(const TrackedType& type) {
    Tracker& tracker = keep(new Tracker(*database_, type, "in system '" + system_->name() + "'", true));
    tracker.membership().owner = &system_->owner_of_logs;
    note_terms(system_->declared_, tracker.membership().scope(), true);
    system_->declared_.trackers.push_back(&tracker);
    system_->declared_.tracks = true;
    return tracker;
}

CascadeState& Binder::cascade(const CascadeType& type) {
    if (system_->form() != SystemForm::PerFrame)
        system_->refuse(
            "takes both a Cascade and rows: a cascade goes through all trees, so give it a system of its own");
    std::vector<ComponentUse>& uses = system_->declared_.components;
    uses.push_back({database_->catalog().parent, Access::Read, nullptr});
    uses.push_back({&database_->component(*type.local), Access::Read, nullptr});
    uses.push_back({&database_->component(*type.global), Access::Write, nullptr});
    system_->declared_.cascades.push_back(&database_->component(*type.local));
    use_commands();
    defer(*type.global, true);
    system_->declared_.tracks = true;
    return keep(new CascadeState(*database_, type));
}

ValueIndex& Binder::index(const IndexType& type) {
    ValueIndex& index = ValueIndex::of(*database_, type);
    keep(new IndexUpdate(index));
    system_->declared_.components.push_back({&index.component(), Access::Read, nullptr});
    return index;
}

EventRange& Binder::reader(const EventType& type) {
    const auto& channel = system_->call_.world->runtime().events.channel(*database_, type);
    system_->declared_.resources.push_back({.resource = channel->slot(), .event = true});
    return keep(new Reader(channel, system_, *database_)).range;
}

std::vector<Outbox>& Binder::outboxes(const EventType& type) {
    const auto& channel = system_->call_.world->runtime().events.channel(*database_, type);
    system_->declared_.resources.push_back({.resource = channel->slot(), .writes = true, .event = true});
    Publisher& publisher = keep(new Publisher(channel));
    system_->declared_.publishers.push_back(&publisher);
    if (system_->declared_.publishers.size() > 1)
        for (Publisher* one : system_->declared_.publishers) one->stamp_events();
    return publisher.outboxes;
}

void Binder::use_commands() {
    system_->declared_.commands = true;
}

void Binder::defer(const ComponentType& type, bool sets) {
    const Component* const component = &database_->component(type);
    system_->declared_.defers.push_back(component);
    if (sets) system_->declared_.sets.push_back(component);
}

void Binder::use_random() {
    system_->declared_.random = true;
}

void Binder::end_param(void* state) {
    params_->slots.push_back(state);
    rows_.end_field();
}

} // namespace orrery::detail
