#include "file/links.hpp"

#include "archive/bytes.hpp"

#include <orrery/ecs/parent.hpp>

#include <algorithm>

namespace orrery::replay {

std::vector<detail::HierarchyLinks> link_children(const detail::WorldImage& world, const detail::Component& parent,
                                                  std::span<const std::uint32_t> children) {
    const std::vector<detail::Record>& records = world.ids.records;
    std::vector<std::uint32_t> parents(records.size());
    std::size_t count = 0;
    std::uint32_t highest = 0;
    for (const detail::TableImage& table : world.tables) {
        const auto place = std::ranges::find(table.components, &parent);
        for (std::size_t row = 0; place != table.components.end() && row < table.entities.size(); ++row, ++count) {
            const std::byte* const value = table.columns[place - table.components.begin()].at(row);
            const Entity above = reinterpret_cast<const Parent*>(value)->entity;
            if (above.index() >= records.size() || records[above.index()].table == 0 ||
                records[above.index()].generation != above.generation())
                throw_damaged("an entity's parent is not alive");
            parents[table.entities[row].index()] = above.index();
            highest = std::max({highest, above.index(), table.entities[row].index()});
        }
    }
    if (count != children.size()) throw_damaged("its list of children is not complete");

    std::vector<detail::HierarchyLinks> links(count == 0 ? 0 : highest + 1);
    for (const std::uint32_t child : children) {
        if (child >= links.size() || parents[child] == 0 || links[child].parent != 0)
            throw_damaged("its list of children is not valid");
        link_child(links.data(), child, parents[child]);
    }

    // What lies on a cycle cannot be reached from a root.
    std::vector<std::uint32_t> open;
    for (std::uint32_t slot = 1; slot < links.size(); ++slot)
        if (links[slot].parent == 0) open.push_back(slot);
    while (!open.empty()) {
        const std::uint32_t slot = open.back();
        open.pop_back();
        for (std::uint32_t child = links[slot].first; child != 0; child = links[child].next, --count)
            open.push_back(child);
    }
    if (count != 0) throw_damaged("an entity is its own ancestor");
    return links;
}

} // namespace orrery::replay
