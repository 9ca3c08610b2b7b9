#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// Stops the position at the sides of a box in its parent's space.
struct ClampBounds {
    Vec2 min{0, 0};
    Vec2 max{0, 0};
    bool zero_velocity_on_hit = false;

    static void describe(reflect::Describe<ClampBounds>& type);
};

} // namespace orrery
