#include "pipeline/ownership.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

/// Whether `other` excludes all the components of one of the required or any-of terms of `query`.
bool rules_out(const QueryState& query, const QueryState& other) {
    const auto excluded = [&](const Term& term) {
        return std::ranges::any_of(other.terms(), [&](const Term& against) {
            return against.presence == Presence::Excluded && against.component == term.component;
        });
    };
    return std::ranges::any_of(query.terms(), [&](const Term& term) {
        if (term.presence != Presence::AnyOf) return term.presence == Presence::Required && excluded(term);
        return std::ranges::all_of(query.terms(), [&](const Term& t) { return t.field != term.field || excluded(t); });
    });
}

/// Whether any entity could match both. Null matches all.
bool can_meet(const QueryState* a, const QueryState* b) {
    return !a || !b || !(rules_out(*a, *b) || rules_out(*b, *a));
}

/// Throws if another system owns the component where `writer` would write it, which `reaches(owner's query)` tells.
template <class Reaches>
void check_write(const System& writer, const Component& component, const Reaches& reaches) {
    const System* const owner = component.info.owner.empty() ? nullptr : writer.find_peer(component.info.owner);
    if (!owner || owner == &writer) return;

    bool declares_a_write = false;
    bool meets = false;
    for (const ComponentUse& use : owner->declared().components) {
        if (use.component != &component || !use.writes()) continue;
        declares_a_write = true;
        meets = meets || reaches(use.query);
    }
    // An owner that writes through commands or the whole world can reach any entity.
    if (meets || !declares_a_write)
        writer.refuse("writes " + component.name + ", which system '" + owner->name() +
                      "' owns: take it as const, and send the owner a request");
}

} // namespace

void check_owners(const System& system) {
    for (const ComponentUse& use : system.declared().components)
        if (use.writes())
            check_write(system, *use.component, [&](const QueryState* owned) { return can_meet(use.query, owned); });
    for (const Component* component : system.declared().sets)
        check_write(system, *component, [](const QueryState*) { return true; });
}

void check_owners(const SystemList& systems) {
    for (const System* system : systems.systems()) check_owners(*system);
}

OwnerGuard::OwnerGuard(Database& database, const System& system)
    : database_(&database), system_(&system), previous_(database.write_guard) {
    database.write_guard = this;
}

void OwnerGuard::check(const Component& component, Entity entity) const {
    check_write(*system_, component, [&](const QueryState* owned) { return !owned || owned->has_components(entity); });
}

void OwnerGuard::check(const QueryState& query) const {
    for (const Term& term : query.terms())
        if (term.writes())
            check_write(*system_, *term.component, [&](const QueryState* owned) { return can_meet(&query, owned); });
}

} // namespace orrery::detail
