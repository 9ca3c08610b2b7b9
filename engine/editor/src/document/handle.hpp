#pragma once

#include "document/contents.hpp"

#include <orrery/ecs/entity.hpp>

#include <compare>

namespace orrery::editor {

/// An entity as the editor knows it, which stays good when the preview is rebuilt and when a game starts or stops.
/// Context turns one into an Entity of the world that is shown, and back.
struct Handle {
    NodeId node = NodeId::None;
    /// From 1, one of the entities that the node's prefab brings, in reading order.
    std::uint32_t part = 0;
    /// Instead of those: one that only the running game has.
    Entity spawned;

    explicit operator bool() const { return node != NodeId::None || spawned; }
    /// Whether it is an entity that the document itself lists.
    bool is_node() const { return node != NodeId::None && part == 0; }
    friend auto operator<=>(const Handle&, const Handle&) = default;
};

} // namespace orrery::editor
