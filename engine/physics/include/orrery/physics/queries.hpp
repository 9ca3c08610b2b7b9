#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <cstddef>

namespace orrery {

/// A half-line for Physics3D::cast_ray, in metres.
struct Ray3D {
    Vec3 origin{0, 0, 0};
    /// Of any length.
    Vec3 direction{0, 0, -1};
    float max_distance = 10'000;
    /// It passes through this entity, such as the one that casts it.
    Entity ignore;
    bool hits_sensors = false;
};

/// Where a ray met a collider, and the way that its surface faces there.
struct Hit3D {
    /// It may have been despawned since the last step.
    Entity entity;
    Vec3 point{0, 0, 0};
    Vec3 normal{0, 1, 0};
    float distance = 0;
};

/// What the physics of 2D, or of 3D, holds as of the last step.
struct PhysicsCounts {
    std::size_t bodies = 0;
    std::size_t awake = 0;
    /// Bodies of one shape and size share one.
    std::size_t shapes = 0;
    /// Pairs of bodies that touch, asleep or not.
    std::size_t contacts = 0;
    /// What there is room for now. Both grow as needed.
    std::size_t body_capacity = 0;
    std::size_t contact_capacity = 0;
};

} // namespace orrery
