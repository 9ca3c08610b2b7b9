#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// On an entity whose Health reached 0, while it waits to respawn. Its shape touches nothing.
struct Dead {
    /// The seconds since it died.
    double elapsed = 0;

    static void describe(reflect::Describe<Dead>& type);
};

/// An event: the entity's Health reached 0.
struct Died {
    Entity entity;
    /// The source of the last damage, which may be null or despawned.
    Entity killer;
};

} // namespace orrery
