// What physics publishes, and what it is asked to do. Points and directions are the world's.
#pragma once

#include <orrery/app/catalog.hpp>
#include <orrery/components/math.hpp>

#include <optional>

namespace orrery {

/// An event: two colliders began to touch. Each step's come by rising `a`, then `b`, and `a < b`.
struct BodyContactBegan {
    Entity a;
    Entity b;
    /// Whether either is a sensor, so that they pass through each other.
    bool sensor = false;
    Vec3 point{0, 0, 0};
    /// From `a` towards `b`.
    Vec3 normal{0, 1, 0};
    /// How fast they were closing along the normal, in metres a second.
    float speed = 0;

    /// The one that is not `entity`, or null if neither is.
    Entity other(Entity entity) const { return entity == a ? b : entity == b ? a : Entity(); }
};

/// An event: that touch is over. Either may have been despawned. Falling asleep ends nothing.
struct BodyContactEnded {
    Entity a;
    Entity b;
    bool sensor = false;

    Entity other(Entity entity) const { return entity == a ? b : entity == b ? a : Entity(); }
};

/// Publish it to kick a dynamic body at the next step, which wakes it. Any other entity ignores it.
struct Impulse {
    Entity entity;
    /// In newton-seconds.
    Vec3 linear{0, 0, 0};
    /// In newton-metre-seconds.
    Vec3 angular{0, 0, 0};
    /// Where `linear` acts; without it, at the centre of mass.
    std::optional<Vec3> point;
};

/// The same in newtons and newton-metres, for the length of one step. Publish a lasting one from FixedUpdate.
struct Force {
    Entity entity;
    Vec3 linear{0, 0, 0};
    Vec3 angular{0, 0, 0};
    std::optional<Vec3> point;
};

} // namespace orrery
