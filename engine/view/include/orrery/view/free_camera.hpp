#pragma once

#include <orrery/view/frame_packet.hpp>

namespace orrery {

/// The resource `free_camera`: the debug camera's settings, and where it is. Debug::free_camera turns it on.
struct FreeCamera {
    float speed = 5;                 ///< metres a second
    float mouse_sensitivity = 0.15F; ///< degrees a pixel
    float look_speed = 90;           ///< degrees a second, by the right stick

    /// The rest is set as it takes over. The angles are those of a Camera3D.
    bool flying = false;
    Vec3 eye{0, 0, 0};
    float yaw = 0;
    float pitch = 0;
    Viewpoint taken_from;

    static void describe(reflect::Describe<FreeCamera>& type);
};

} // namespace orrery
