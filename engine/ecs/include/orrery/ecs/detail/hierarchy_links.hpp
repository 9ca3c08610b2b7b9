#pragma once

#include <cstdint>

namespace orrery::detail {

/// The slots of an entity's relatives, where 0 is none.
struct HierarchyLinks {
    std::uint32_t parent = 0;
    std::uint32_t first = 0;
    std::uint32_t next = 0;
    std::uint32_t last = 0;
    std::uint32_t previous = 0;
};

/// Makes `slot` the last child of `parent`.
inline void link_child(HierarchyLinks* links, std::uint32_t slot, std::uint32_t parent) {
    const std::uint32_t previous = links[parent].last;
    links[slot].parent = parent;
    links[slot].previous = previous;
    (previous ? links[previous].next : links[parent].first) = slot;
    links[parent].last = slot;
}

} // namespace orrery::detail
