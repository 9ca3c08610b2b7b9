#pragma once

#include <entt/entity/registry.hpp>

#include <cstdint>

namespace bench {

enum class WideEntity : std::uint64_t {};
using WideRegistry = entt::basic_registry<WideEntity>;

/// EnTT's usual id has 20 bits for the slot. More entities need the wide one.
inline bool needs_wide_ids(std::size_t count) {
    return count >= entt::entt_traits<entt::entity>::entity_mask;
}

} // namespace bench
