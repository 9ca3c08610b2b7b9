#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// A sphere around the entity's place in the world, for hits and contacts. It ignores scale, and pushes nothing away.
struct CollisionShape {
    float radius = 1;

    static void describe(reflect::Describe<CollisionShape>& type);
};

/// The straight path of a CollisionShape through the latest frame, in the world. The system `Sweep` keeps it.
struct Sweep {
    Vec3 from{0, 0, 0};
    Vec3 to{0, 0, 0};
};

} // namespace orrery
