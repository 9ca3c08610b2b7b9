#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Moves the Transform, in units a second.
struct Velocity {
    float x = 0;
    float y = 0;
    float z = 0;
    float gravity = 0;

    static void describe(reflect::Describe<Velocity>& type);
};

} // namespace orrery
