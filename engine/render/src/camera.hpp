#pragma once

#include "volume.hpp"

#include <orrery/view/frame_packet.hpp>

namespace orrery::render {

/// A perspective view. The renderer's space has the world's axes, and the eye at its origin.
struct Camera {
    /// There is no far plane. Depth falls from 1 here towards 0, which spreads a float's precision evenly.
    static constexpr float near = 0.02F;

    Camera(const Viewpoint& view, float aspect);

    Mat4 view_projection() const;
    Volume volume() const;

    Vec3 eye;
    Vec3 forward;
    Vec3 right;
    Vec3 up;
    /// Half the picture's width and height, one metre away.
    Vec2 spread;
};

} // namespace orrery::render
