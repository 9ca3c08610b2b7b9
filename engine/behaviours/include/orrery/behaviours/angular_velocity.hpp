#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery {

/// Turns the Transform about its parent's Z axis.
struct AngularVelocity {
    /// Radians a second, counter-clockwise.
    float omega = 0;

    static void describe(reflect::Describe<AngularVelocity>& type);
};

} // namespace orrery
