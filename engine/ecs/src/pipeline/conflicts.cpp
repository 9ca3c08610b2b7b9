#include "pipeline/conflicts.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

/// Whether both uses can reach one value.
bool overlap(const ComponentUse& a, const ComponentUse& b) {
    if (a.component != b.component || a.access == Access::None || b.access == Access::None) return false;
    const auto holds_it = [&](const Table* table) {
        return a.component->sparse || a.component->column_in(table->id());
    };
    if (!a.query && !b.query) return true;
    if (!a.query || !b.query) return std::ranges::any_of((a.query ? a.query : b.query)->match_tables(), holds_it);

    const std::span<Table* const> others = b.query->match_tables();
    return std::ranges::any_of(a.query->match_tables(), [&](const Table* table) {
        return holds_it(table) && std::ranges::binary_search(others, table->id(), {}, &Table::id);
    });
}

/// Whether one writes a resource or publishes an event that the other uses.
bool share_a_resource(const System& a, const System& b) {
    for (const ResourceUse& x : a.declared().resources)
        for (const ResourceUse& y : b.declared().resources)
            if (x.resource == y.resource && (x.writes || y.writes)) return true;
    return false;
}

bool conflict(const System& a, const System& b) {
    if ((a.keeps_order() && b.keeps_order()) || share_a_resource(a, b)) return true;
    for (const ComponentUse& x : a.declared().components)
        for (const ComponentUse& y : b.declared().components)
            if ((x.writes() || y.writes()) && overlap(x, y)) return true;
    return false;
}

bool conflict(const Task& a, const Task& b) {
    return std::ranges::any_of(a.systems(), [&](const System* x) {
        return std::ranges::any_of(b.systems(), [&](const System* y) { return conflict(*x, *y); });
    });
}

/// Whether one writes a component that the other reaches other than as its own row. It asks no table, so that what is
/// fused does not change as a game runs.
bool meet_across_rows(const System& a, const System& b) {
    for (const ComponentUse& x : a.declared().components)
        for (const ComponentUse& y : b.declared().components)
            if (x.component == y.component && (x.writes() || y.writes()) && x.access != Access::None &&
                y.access != Access::None && (x.query != a.rows() || y.query != b.rows()))
                return true;
    return false;
}

bool share_a_column(const System& a, const System& b) {
    for (const ComponentUse& x : a.declared().components)
        for (const ComponentUse& y : b.declared().components)
            if (x.component == y.component && x.access != Access::None && y.access != Access::None) return true;
    return false;
}

bool can_fuse(const System& system) {
    // What changed is worked out as a system starts, which is before its fused neighbours have run.
    return system.splits_rows() && !system.declared().tracks && !meet_across_rows(system, system);
}

bool can_fuse(const System& a, const System& b) {
    // Ids are drawn system by system, so two that could draw them cannot take turns.
    return !(a.declared().commands && b.declared().commands) && !(a.keeps_order() && b.keeps_order()) &&
           !share_a_resource(a, b) && !meet_across_rows(a, b);
}

template <class Conflict>
std::vector<std::vector<std::uint32_t>> dependencies_among(std::size_t count, const Conflict& in_conflict) {
    const std::size_t words = count / 64 + 1;
    std::vector<std::uint64_t> ancestors(count * words);
    std::vector<std::vector<std::uint32_t>> dependencies(count);

    for (std::uint32_t later = 0; later < count; ++later) {
        std::uint64_t* const own = &ancestors[later * words];
        for (std::uint32_t earlier = later; earlier-- > 0;) {
            const std::uint64_t bit = std::uint64_t{1} << earlier % 64;
            if ((own[earlier / 64] & bit) != 0 || !in_conflict(earlier, later)) continue;
            dependencies[later].push_back(earlier);
            own[earlier / 64] |= bit;
            for (std::size_t word = 0; word < words; ++word) own[word] |= ancestors[earlier * words + word];
        }
        std::ranges::reverse(dependencies[later]);
    }
    return dependencies;
}

} // namespace

std::vector<std::vector<std::uint32_t>> find_dependencies(std::span<System* const> systems) {
    return dependencies_among(systems.size(),
                              [&](std::size_t a, std::size_t b) { return conflict(*systems[a], *systems[b]); });
}

std::vector<std::vector<std::uint32_t>> find_dependencies(std::span<const Task> tasks) {
    return dependencies_among(tasks.size(), [&](std::size_t a, std::size_t b) { return conflict(tasks[a], tasks[b]); });
}

Wait explain_conflict(const System& earlier, const System& later) {
    using Kind = Contended::Kind;
    Wait wait{earlier.name(), {}, earlier.keeps_order() && later.keeps_order()};
    const auto note = [&](Kind kind, const std::string& name, bool earlier_writes, bool later_writes) {
        if (!earlier_writes && !later_writes) return;
        auto known = std::ranges::find_if(wait.over, [&](const auto& c) { return c.kind == kind && c.name == name; });
        if (known == wait.over.end()) known = wait.over.insert(known, {kind, name});
        known->earlier_writes |= earlier_writes;
        known->later_writes |= later_writes;
    };
    for (const ComponentUse& x : earlier.declared().components)
        for (const ComponentUse& y : later.declared().components)
            if (overlap(x, y)) note(Kind::Component, x.component->name, x.writes(), y.writes());
    for (const ResourceUse& x : earlier.declared().resources)
        for (const ResourceUse& y : later.declared().resources)
            if (x.resource == y.resource)
                note(x.event ? Kind::Event : Kind::Resource, x.resource->name, x.writes, y.writes);
    return wait;
}

std::vector<Task> make_tasks(std::span<System* const> systems) {
    std::vector<Task> tasks;
    while (!systems.empty()) {
        // The longest run that may be fused, up to the last system that shares a column with those before.
        std::size_t length = 1;
        for (std::size_t next = 1; next < std::min(systems.size(), max_fused) && can_fuse(*systems[0]); ++next) {
            const System& system = *systems[next];
            if (!can_fuse(system) ||
                !std::ranges::all_of(systems.first(next), [&](const System* s) { return can_fuse(*s, system); }))
                break;
            if (std::ranges::any_of(systems.first(next), [&](const System* s) { return share_a_column(*s, system); }))
                length = next + 1;
        }
        tasks.emplace_back(std::vector(systems.begin(), systems.begin() + static_cast<std::ptrdiff_t>(length)));
        systems = systems.subspan(length);
    }
    return tasks;
}

bool reads_own_writes(const System& system) {
    for (const ComponentUse& written : system.declared().components)
        for (const ComponentUse& read : system.declared().components)
            if (written.writes() && read.query != written.query && overlap(written, read)) return true;
    return false;
}

} // namespace orrery::detail
