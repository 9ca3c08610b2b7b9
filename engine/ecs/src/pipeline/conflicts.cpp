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

bool conflict(const System& a, const System& b) {
    if (a.on_main_thread() && b.on_main_thread()) return true;
    for (const ResourceUse& x : a.declared().resources)
        for (const ResourceUse& y : b.declared().resources)
            if (x.resource == y.resource && (x.writes || y.writes)) return true;
    for (const ComponentUse& x : a.declared().components)
        for (const ComponentUse& y : b.declared().components)
            if ((x.writes() || y.writes()) && overlap(x, y)) return true;
    return false;
}

} // namespace

std::vector<std::vector<std::uint32_t>> find_dependencies(std::span<System* const> systems) {
    const std::size_t words = systems.size() / 64 + 1;
    std::vector<std::uint64_t> ancestors(systems.size() * words);
    std::vector<std::vector<std::uint32_t>> dependencies(systems.size());

    for (std::uint32_t later = 0; later < systems.size(); ++later) {
        std::uint64_t* const own = &ancestors[later * words];
        for (std::uint32_t earlier = later; earlier-- > 0;) {
            const std::uint64_t bit = std::uint64_t{1} << earlier % 64;
            if ((own[earlier / 64] & bit) != 0 || !conflict(*systems[earlier], *systems[later])) continue;
            dependencies[later].push_back(earlier);
            own[earlier / 64] |= bit;
            for (std::size_t word = 0; word < words; ++word) own[word] |= ancestors[earlier * words + word];
        }
        std::ranges::reverse(dependencies[later]);
    }
    return dependencies;
}

bool reads_own_writes(const System& system) {
    for (const ComponentUse& written : system.declared().components)
        for (const ComponentUse& read : system.declared().components)
            if (written.writes() && read.query != written.query && overlap(written, read)) return true;
    return false;
}

} // namespace orrery::detail
