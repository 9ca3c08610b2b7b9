#pragma once

#include <orrery/ecs/entity.hpp>

namespace orrery {

/// A part of the frame, and an entity. `world.phase()` makes custom ones.
struct Phase {
    Entity entity;

    constexpr operator Entity() const { return entity; }
    friend constexpr bool operator==(Phase, Phase) = default;
};

// The built-in phases, in order. They have the same ids in every world.
inline constexpr Phase OnStart{{Entity::pipeline_bit | 1, 0}}; ///< in the first frame only
inline constexpr Phase OnLoad{{Entity::pipeline_bit | 2, 0}};
inline constexpr Phase PostLoad{{Entity::pipeline_bit | 3, 0}};
inline constexpr Phase PreUpdate{{Entity::pipeline_bit | 4, 0}};
inline constexpr Phase OnUpdate{{Entity::pipeline_bit | 5, 0}};    ///< the default
inline constexpr Phase FixedUpdate{{Entity::pipeline_bit | 6, 0}}; ///< once for each fixed step that is due
inline constexpr Phase OnValidate{{Entity::pipeline_bit | 7, 0}};
inline constexpr Phase PostUpdate{{Entity::pipeline_bit | 8, 0}};
inline constexpr Phase PreStore{{Entity::pipeline_bit | 9, 0}};
inline constexpr Phase OnStore{{Entity::pipeline_bit | 10, 0}};
inline constexpr Phase OnRender{{Entity::pipeline_bit | 11, 0}}; ///< for what hands the finished frame to a renderer

/// The tags of systems and phases. A query sees those entities only if it requires the tag.
struct IsSystem {};
struct IsPhase {};

} // namespace orrery
