#include "pipeline/pipeline.hpp"
#include "tracking/change_filter.hpp"
#include "tracking/tracker.hpp"

#include <orrery/ecs/reasons.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {
namespace detail {
namespace {

/// Puts one entity to the parameters of one system.
class Matcher {
public:
    Matcher(const Database& database, const System& system, Entity entity)
        : database_(&database), system_(&system), entity_(entity) {}

    std::vector<QueryMatch> all() const {
        using enum QueryMatch::Source;
        std::vector<QueryMatch> matches;
        if (system_->rows()) matches.push_back(of_query(Rows, *system_->rows()));
        for (const auto& query : system_->params().queries) matches.push_back(of_query(Query, *query));
        for (const auto& state : system_->params().states)
            if (const auto* const tracker = dynamic_cast<const Tracker*>(state.get()))
                matches.push_back(of_set(tracker->membership()));
        for (const Component* local : system_->declared().cascades)
            matches.push_back({Cascade, {{TermMatch::Kind::Required, {local->name}, has(*local)}}});
        for (const auto& reach : system_->params().reaches) {
            if (reach->terms.empty()) continue;
            TermMatch any{TermMatch::Kind::AnyOf, {}, false};
            for (const Term& term : reach->terms) extend(any, term);
            matches.push_back({QueryMatch::Source::SubWorld, {std::move(any)}});
        }
        return matches;
    }

private:
    bool has(const Component& component) const { return database_->cell(entity_, &component).column != nullptr; }

    void extend(TermMatch& any, const Term& term) const {
        any.components.push_back(term.component->name);
        any.holds = any.holds || has(*term.component);
        any.writes = any.writes || (term.writes() && has(*term.component));
    }

    QueryMatch of_query(QueryMatch::Source source, const QueryState& query) const {
        using Kind = TermMatch::Kind;
        QueryMatch match{source};
        const Term* previous = nullptr;
        for (const Term& term : query.terms()) {
            const std::string& name = term.component->name;
            const bool present = has(*term.component);
            switch (term.presence) {
            case Presence::Required: match.terms.push_back({Kind::Required, {name}, present, term.writes()}); break;
            case Presence::Optional: match.terms.push_back({Kind::Optional, {name}, true, term.writes()}); break;
            case Presence::Excluded: match.terms.push_back({Kind::Excluded, {name}, !present}); break;
            case Presence::AnyOf:
                if (!previous || previous->field != term.field) match.terms.push_back({Kind::AnyOf, {}, false});
                extend(match.terms.back(), term);
            }
            previous = &term;
        }
        if (!match.matches()) return match;
        for (ChangeFilter* filter : system_->declared().change_filters) {
            if (&filter->query() != &query) continue;
            TermMatch& term = match.terms.emplace_back();
            term.kind = filter->since() == Since::Added ? Kind::Added : Kind::Changed;
            term.holds = filter->is_marked(entity_);
            for (const Component* component : filter->components()) term.components.push_back(component->name);
        }
        return match;
    }

    bool passes(const BoundFilter& filter) const {
        try {
            return filter.passes(entity_);
        } catch (...) {
            return false; // as the set has it, which then throws in the system's turn
        }
    }

    QueryMatch of_set(Membership& set) const {
        QueryMatch match = of_query(QueryMatch::Source::TrackedSet, set.scope());
        if (match.matches() && !set.filter().passes_all()) {
            TermMatch term{TermMatch::Kind::Filter, {}, passes(set.filter())};
            each_test(set.filter().source(), [&](const FilterTest& test) {
                const std::string name = database_->name_of(*test.component);
                if (std::ranges::count(term.components, name) == 0) term.components.push_back(name);
            });
            match.terms.push_back(std::move(term));
        }
        if (!match.matches()) return match;
        if (!set.remembers(entity_))
            match.news = QueryMatch::News::Added;
        else if (set.is_marked(entity_))
            match.news = QueryMatch::News::Changed;
        return match;
    }

    const Database* database_;
    const System* system_;
    Entity entity_;
};

} // namespace
} // namespace detail

std::vector<QueryMatch> match_entity(World& world, Entity system, Entity entity) {
    world.database().require_unlocked("inspect a system");
    const detail::System& asked = world.runtime().pipeline->system(system);
    if (!world.alive(entity) || entity.in_pipeline())
        throw Error("cannot match " + world.describe(entity) + ": it is not a live entity of the game");
    return detail::Matcher(world.database(), asked, entity).all();
}

Waits waits_of(World& world, Entity system) {
    world.database().require_unlocked("inspect a system");
    detail::Pipeline& pipeline = *world.runtime().pipeline;
    return pipeline.waits_of(pipeline.system(system));
}

} // namespace orrery
