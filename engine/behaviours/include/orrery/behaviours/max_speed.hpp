#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Limits the length of the Velocity, and keeps its direction.
struct MaxSpeed {
    float value = 100;

    static void describe(reflect::Describe<MaxSpeed>& type);
};

} // namespace orrery
