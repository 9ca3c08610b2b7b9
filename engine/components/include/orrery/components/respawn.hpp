#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// Brings a dead entity back, where it would otherwise be despawned.
struct Respawn {
    float delay = 0;
    /// In the parent, as a Transform's is.
    Vec3 position{0, 0, 0};

    static void describe(reflect::Describe<Respawn>& type);
};

/// An event: the entity is back at full health.
struct Respawned {
    Entity entity;
};

} // namespace orrery
