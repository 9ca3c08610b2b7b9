#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <cstdint>

namespace orrery {

/// Which colliders a query sees.
struct Filter2D {
    /// It passes through this entity, such as the one that asks.
    Entity ignore{};
    /// It sees those whose `collision_membership` has one of these bits.
    std::uint32_t groups = 0xFFFF'FFFF;
    bool hits_sensors = false;
};

/// A half-line for the casts of Physics2D, in pixels.
struct Ray2D {
    Vec2 origin{0, 0};
    /// Of any length.
    Vec2 direction{1, 0};
    float max_distance = 1e6F;
};

/// Where a ray or a moving shape met a collider.
struct Hit2D {
    /// It may have been despawned since the last step.
    Entity entity;
    /// On what was hit, and the way that it faces there.
    Vec2 point{0, 0};
    Vec2 normal{0, 1};
    /// How far the ray or the shape went.
    float distance = 0;
};

} // namespace orrery
