#pragma once

#include <orrery/ecs/detail/world_image.hpp>

#include <span>

namespace orrery::replay {

/// The links of an image's hierarchy, from its Parent components and the order of siblings. Throws Unreadable unless
/// they make trees of live entities.
std::vector<detail::HierarchyLinks> link_children(const detail::WorldImage& world, const detail::Component& parent,
                                                  std::span<const std::uint32_t> children);

} // namespace orrery::replay
