// What the cameras share: angles, and how the player turns them.
#pragma once

#include <orrery/app/input.hpp>
#include <orrery/view/frame_packet.hpp>

namespace orrery::view {

inline constexpr float max_pitch = 89;

/// In degrees, as a Camera3D has them.
struct Angles {
    float yaw = 0;
    float pitch = 0;
};

/// Of length 1, and with the pitch held within max_pitch.
Vec3 forward_of(Angles angles);
/// The reverse, for a vector of length 1.
Angles angles_of(Vec3 forward);

/// `view` as a renderer can take it, or `fallback` if it is not finite or looks nowhere.
Viewpoint drawable(const Viewpoint& view, const Viewpoint& fallback);

/// 1, -1, or with both keys or neither 0.
inline float key_axis(const Input& input, Key less, Key more) {
    return static_cast<float>(input.down(more)) - static_cast<float>(input.down(less));
}

struct Steering {
    /// From the keys, each from -1 to 1. The right stick adds to them.
    Angles keys{};
    /// How far a held key turns in this frame.
    float degrees = 0;
    /// 0 unless the cursor is locked.
    float degrees_a_pixel = 0;
};

/// The angles after this frame's keys, stick and mouse.
Angles steer(Angles angles, const Input& input, const Steering& steering);

} // namespace orrery::view
