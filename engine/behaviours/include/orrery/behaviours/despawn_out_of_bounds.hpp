#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// Despawns the entity once it is more than `margin` outside a box in its parent's space.
struct DespawnOutOfBounds {
    Vec2 min{0, 0};
    Vec2 max{0, 0};
    float margin = 0;

    static void describe(reflect::Describe<DespawnOutOfBounds>& type);
};

} // namespace orrery
