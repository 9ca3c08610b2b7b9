// How queued commands lie in memory, where their types do not say.
#pragma once

#include <orrery/ecs/detail/component.hpp>

#include <span>

namespace orrery::detail {

struct CallItem {
    Entity entity;
    void* closure;
};

struct ErasedSpawnItem {
    Entity entity;
    std::span<Component* const> components;
    void* const* values;
};

/// Commands that lie side by side, each an Entity followed by its values.
struct Items {
    std::byte* first;
    std::size_t stride;
    std::size_t count;

    Entity entity(std::size_t i) const { return *reinterpret_cast<const Entity*>(first + i * stride); }
};

} // namespace orrery::detail
