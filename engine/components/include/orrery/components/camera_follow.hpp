#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <optional>

namespace orrery {

/// What one frame of a CameraFollow2D hands to the next, in the world.
struct CameraTrail {
    Vec2 position{0, 0}; ///< the entity's
    Vec2 lead{0, 0};     ///< the look-ahead
    Vec2 centre{0, 0};   ///< the camera's

    bool operator==(const CameraTrail&) const = default;
};

/// Makes a Camera2D follow this entity. Of several for one camera, the one of the lowest slot counts.
struct CameraFollow2D {
    /// The share of the gap that closes in 1/60 s.
    float smoothing = 0.1F;
    Vec2 offset{0, 0};
    /// The full size of a box around the middle of the view.
    Vec2 dead_zone{0, 0};
    /// Seconds.
    float look_ahead = 0;
    float look_ahead_max = 160;
    float look_ahead_smoothing = 0.1F;
    /// Min x, min y, max x, max y.
    std::optional<Vec4> bounds{};
    /// With none, the screen's active camera.
    Entity camera{};
    /// Set by `snap`, until the camera has moved.
    bool snapping = false;
    std::optional<CameraTrail> trail{};

    /// Has the camera jump to the entity in this frame, as after a teleport.
    void snap() { snapping = true; }

    static void describe(reflect::Describe<CameraFollow2D>& type);
};

} // namespace orrery
