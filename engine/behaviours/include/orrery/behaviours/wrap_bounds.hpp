#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// What leaves this box of its parent's space comes in at the other side. An axis of no length does not wrap.
struct WrapBounds {
    Vec2 min{0, 0};
    Vec2 max{0, 0};

    static void describe(reflect::Describe<WrapBounds>& type);
};

} // namespace orrery
