// The rule by which a 2D camera follows.
#pragma once

#include <orrery/components/camera_follow.hpp>

namespace orrery::view {

/// The trail after so many seconds, in which the entity went evenly to `position`. `reach` is half of what the camera
/// sees. A run gives the same path, however it is cut into frames.
CameraTrail chase(const CameraFollow2D& follow, CameraTrail trail, Vec2 position, Vec2 reach, double seconds);

} // namespace orrery::view
