#include "explain/words.hpp"

#include <orrery/reflect/plural.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/explanation.hpp>

#include <algorithm>
#include <format>
#include <utility>

namespace orrery {
namespace {

using reflect::counted;
using reflect::printable;
using replay::listed;

std::string_view outcome_text(Turn::Outcome outcome) {
    switch (outcome) {
    case Turn::Outcome::Ran: return "ran";
    case Turn::Outcome::Threw: return "threw an exception";
    case Turn::Outcome::Disabled: return "it is disabled";
    case Turn::Outcome::Interval: return "its interval had not passed";
    case Turn::Outcome::EveryNth: return "it was not its turn";
    case Turn::Outcome::Condition: return "a condition was false";
    case Turn::Outcome::NoRows: return "no entity matched";
    case Turn::Outcome::PhaseDisabled: return "its phase is disabled";
    case Turn::Outcome::NoFixedStep: return "the frame was too short to bring a fixed step";
    case Turn::Outcome::StartDone: return "OnStart runs only once";
    }
    return {};
}

bool is_skip(Turn::Outcome outcome) {
    return outcome != Turn::Outcome::Ran && outcome != Turn::Outcome::Threw;
}

std::string frame_text(std::uint64_t frame) {
    return frame == 0 ? "while loading" : std::format("in frame {}", frame);
}

std::string_view form_text(SystemForm form) {
    constexpr std::string_view forms[] = {"per-entity", "per-table", "per-frame", "whole-world"};
    return forms[std::to_underlying(form)];
}

std::string turns_text(const SystemHistory& system) {
    const SystemInfo& info = system.info;
    std::string text;
    if (info.phase.empty()) text += "  It is in no phase, and runs only when World::run is called for it.\n";
    const std::string since = system.since == 0 ? "" : std::format(" since frame {}", system.since);
    if (!system.last_turn)
        return text + "  It has had no turn" + since + (info.enabled ? ".\n" : ", and is disabled.\n");
    text += std::format("  At its last turn, {}, it {}.\n", frame_text(system.last_turn_frame),
                        explain(*system.last_turn, info));
    if (system.last_turn->outcome != Turn::Outcome::Ran) {
        if (system.last_ran)
            text += std::format("  It last ran {}.\n", frame_text(*system.last_ran));
        else
            text += since.empty() ? "  It has never run.\n" : "  It has not run" + since + ".\n";
    }
    std::vector<std::vector<std::string>> rows;
    rows.reserve(system.turns.size());
    for (const auto& [outcome, count] : system.turns)
        rows.push_back(
            {std::to_string(count), std::format("{}{}", is_skip(outcome) ? "skipped: " : "", outcome_text(outcome))});
    return text + "\nIts turns" + since + '\n' + replay::in_columns(rows, "  ");
}

std::string contention_text(const Contended& over, const std::string& earlier, const std::string& later) {
    const bool event = over.kind == Contended::Kind::Event;
    const std::string thing = (event                                    ? "the event "
                               : over.kind == Contended::Kind::Resource ? "the resource "
                                                                        : "") +
                              printable(component_key(over.name));
    if (over.earlier_writes && over.later_writes) return std::format("both {} {}", event ? "publish" : "write", thing);
    return std::format("{} {} {}, which {} {}", over.earlier_writes ? earlier : later, event ? "publishes" : "writes",
                       thing, over.earlier_writes ? later : earlier, event ? "receives" : "reads");
}

std::string waits_text(const SystemHistory& system) {
    const Waits& waits = system.waits;
    if (system.info.phase.empty()) return {};
    if (system.info.form == SystemForm::WholeWorld)
        return "\nIt takes the whole world, so it waits for every system before it, and runs alone.\n";
    std::vector<std::vector<std::string>> rows;
    if (!waits.whole_world_system.empty())
        rows.push_back({printable(waits.whole_world_system), "it takes the whole world"});
    if (!waits.sync_point.empty()) rows.push_back({"a sync point", printable(waits.sync_point)});
    for (const Wait& wait : waits.systems) {
        const std::string earlier = printable(wait.system);
        std::string heading = earlier;
        for (const Contended& over : wait.over)
            rows.push_back({std::exchange(heading, {}), contention_text(over, earlier, printable(system.info.name))});
        if (wait.keep_order)
            rows.push_back({heading, "both capture state or ask for the main thread, so they keep their order"});
    }
    if (rows.empty()) return "\nIt waits for no other system of its phase.\n";
    return "\nIt waits for\n" + replay::in_columns(rows, "  ");
}

std::string_view source_text(QueryMatch::Source source) {
    constexpr std::string_view sources[] = {"rows", "query", "tracked set", "cascade", "sub-world"};
    return sources[std::to_underlying(source)];
}

/// What the term asks for.
std::string demand_text(const TermMatch& term) {
    const std::string any = listed(term.components, "or");
    switch (term.kind) {
    case TermMatch::Kind::Required: return "with " + any;
    case TermMatch::Kind::Optional: return "optionally " + any;
    case TermMatch::Kind::Excluded: return "without " + any;
    case TermMatch::Kind::AnyOf: return "with " + any;
    case TermMatch::Kind::Changed: return any + " changed";
    case TermMatch::Kind::Added: return any + " added";
    case TermMatch::Kind::Filter: return "the filter on " + listed(term.components);
    }
    return {};
}

/// Why a term does not hold.
std::string obstacle_text(const TermMatch& term) {
    const std::string any = listed(term.components, "or");
    switch (term.kind) {
    case TermMatch::Kind::Excluded: return "it has " + any + ", which is excluded";
    case TermMatch::Kind::Changed: return "nobody has written its " + any + " since the system last ran";
    case TermMatch::Kind::Added: return "it has not been given " + any + " since the system last ran";
    case TermMatch::Kind::Filter: return "its " + listed(term.components) + " does not pass the filter";
    default: return "it has no " + any;
    }
}

std::string query_text(const QueryMatch& query) {
    std::string text = std::format("  Its {}: ", source_text(query.source));
    if (query.source == QueryMatch::Source::SubWorld)
        return text + (query.matches() ? "can look the entity up by id, for " : "the entity has no ") +
               listed(query.terms.front().components, "or") + '\n';
    constexpr std::string_view news[] = {"a member, with nothing to report", "a member, reported as added",
                                         "a member, reported as changed"};
    text += !query.matches()                                 ? "no match"
            : query.source == QueryMatch::Source::TrackedSet ? news[std::to_underlying(query.news)]
                                                             : "a match";
    std::vector<std::vector<std::string>> rows;
    rows.reserve(query.terms.size());
    for (const TermMatch& term : query.terms)
        rows.push_back({term.kind == TermMatch::Kind::Optional ? "-"
                        : term.holds                           ? "yes"
                                                               : "NO",
                        demand_text(term) + (term.writes ? ", to write" : "")});
    return text + '\n' + replay::in_columns(rows, "      ");
}

/// Of the query that comes nearest to matching.
std::string obstacles_text(const Reach& reach) {
    const auto misses = [](const QueryMatch& query) {
        return std::pair(query.source == QueryMatch::Source::SubWorld,
                         std::ranges::count(query.terms, false, &TermMatch::holds));
    };
    std::vector<std::string> lacking, others;
    for (const TermMatch& term : std::ranges::min_element(reach.queries, {}, misses)->terms) {
        if (term.holds) continue;
        if (term.kind == TermMatch::Kind::Required)
            lacking.push_back(term.components.front());
        else
            others.push_back(obstacle_text(term));
    }
    std::string text = lacking.empty() ? "" : "it has no " + listed(lacking, "or");
    for (const std::string& other : others) text += (text.empty() ? "" : ", and ") + other;
    return text;
}

std::string verdict_text(const Reach& reach) {
    const std::string system = printable(reach.system);
    const std::string entity = explain(static_cast<const NamedEntity&>(reach));
    if (!reach.alive && !reach.turn)
        return std::format("{} is gone, and no turn of {} was seen while it lived.", entity, system);
    if (reach.form == SystemForm::WholeWorld)
        return std::format("{} takes the whole world, so no term keeps {} out: its own code decides.", system, entity);
    if (reach.queries.empty())
        return std::format("{} has no query, so it does not come to {} or any other.", system, entity);
    const auto by_id = [](const QueryMatch& query) { return query.source == QueryMatch::Source::SubWorld; };
    if (std::ranges::all_of(reach.queries, by_id))
        return std::format("{} has no query. It comes to {} only if its own code looks that up.", system, entity);

    if (!reach.turn)
        return reach.matches()
                   ? std::format("{} would reach {} if it ran now.", system, entity)
                   : std::format("{} would not reach {} if it ran now: {}.", system, entity, obstacles_text(reach));
    const std::string when = frame_text(reach.frame);
    if (!reach.matches())
        return std::format("{} did not reach {} {}: {}.", system, entity, when, obstacles_text(reach));
    if (!is_skip(reach.turn->outcome)) return std::format("{} reached {} {}.", system, entity, when);
    return std::format("{} matches {}, but was skipped {}: {}.", system, entity, when,
                       outcome_text(reach.turn->outcome));
}

} // namespace

std::string explain(const Turn& turn, const SystemInfo& system) {
    const std::string skipped = "was skipped: ";
    switch (turn.outcome) {
    case Turn::Outcome::Ran: return turn.rows == 0 ? "ran" : "ran on " + counted(turn.rows, "row");
    case Turn::Outcome::Threw: return std::string(outcome_text(turn.outcome));
    case Turn::Outcome::Interval:
        return skipped +
               std::format("it runs every {:g} s, and is due in {:.3g} s", system.interval, turn.seconds_left);
    case Turn::Outcome::EveryNth:
        return skipped +
               std::format("it takes one turn in {}, and is due in {}", system.every, counted(turn.turns_left, "turn"));
    case Turn::Outcome::Condition:
        return skipped + std::format("its run_if condition number {} was false", turn.condition);
    case Turn::Outcome::PhaseDisabled:
        return skipped + std::format("its phase {} is disabled, or one that it depends on", printable(system.phase));
    default: return skipped + std::string(outcome_text(turn.outcome));
    }
}

std::string explain(const SystemHistory& system) {
    const SystemInfo& info = system.info;
    return std::format("{}, a {}{} system{}, after frame {}\n{}{}", printable(info.name),
                       info.phase.empty() ? "manual " : "", form_text(info.form),
                       info.phase.empty() ? "" : " in " + printable(info.phase), system.frame, turns_text(system),
                       waits_text(system));
}

std::string explain(const Reach& reach) {
    std::string text = replay::wrapped(verdict_text(reach));
    if (reach.last_reached && reach.last_reached != reach.frame)
        text += std::format("  It last reached it {}.\n", frame_text(*reach.last_reached));
    if (!reach.alive && reach.turn) text += "  That was its last turn before the entity was despawned.\n";
    for (const QueryMatch& query : reach.queries) text += query_text(query);
    return text;
}

} // namespace orrery
