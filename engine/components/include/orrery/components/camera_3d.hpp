#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>

namespace orrery {

/// Shows the world from behind its entity, or through its eyes. Angles are in degrees.
struct Camera3D {
    enum class Mode : std::uint8_t { ThirdPerson, FirstPerson };

    Mode mode = Mode::ThirdPerson;
    float yaw = 0;
    float pitch = 0;
    float distance = 3;
    float min_distance = 1;
    float max_distance = 20;
    float zoom_speed = 2;
    float eye_height = 0.8F;
    float fov = 45;
    float look_speed = 90;
    float mouse_sensitivity = 0.15F;
    /// The highest is the active camera, and among equals the one whose entity has the lowest slot.
    std::int32_t priority = 0;

    static void describe(reflect::Describe<Camera3D>& type);
};

void describe(reflect::Describe<Camera3D::Mode>& type);

} // namespace orrery
