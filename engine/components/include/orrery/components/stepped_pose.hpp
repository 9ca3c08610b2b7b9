#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// What physics wrote to a moving body's Transform in its last two steps, so that it can be drawn in between.
/// A position or a rotation that the game has set since is drawn as it is.
struct SteppedPose {
    Vec3 previous_position{0, 0, 0};
    Quat previous_rotation{1, 0, 0, 0};
    Vec3 position{0, 0, 0};
    Quat rotation{1, 0, 0, 0};
};

} // namespace orrery
