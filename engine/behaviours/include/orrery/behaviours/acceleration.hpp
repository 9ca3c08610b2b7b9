#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Changes the Velocity, in units a second each second.
struct Acceleration {
    float x = 0;
    float y = 0;
    float z = 0;

    static void describe(reflect::Describe<Acceleration>& type);
};

} // namespace orrery
