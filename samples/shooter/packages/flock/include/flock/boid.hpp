#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

namespace flock_package {

/// One of a flock. The system `Flock` steers its Velocity in the XY plane, and turns its +X the way that it flies.
struct Boid {
    float speed = 140;
    float agility = 4;
    float sight = 120;
    float separation = 1.5F;
    float alignment = 0.4F;
    float cohesion = 0.3F;
    float pursuit = 1;
    orrery::Entity target;

    static void describe(orrery::reflect::Describe<Boid>& type);
};

} // namespace flock_package
