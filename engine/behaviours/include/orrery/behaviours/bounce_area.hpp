#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Keeps an entity with a Velocity in a box of its parent's space, by bouncing it off the sides.
struct BounceArea {
    float min_x = 0;
    float min_y = 0;
    float max_x = 0;
    float max_y = 0;
    /// The share of its speed across a side that a bounce leaves it.
    float damping = 1;

    static void describe(reflect::Describe<BounceArea>& type);
};

} // namespace orrery
