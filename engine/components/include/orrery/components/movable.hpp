#pragma once

#include <orrery/components/math.hpp>

namespace orrery {

/// A character that the player walks and jumps with. Its dynamic body stays upright, follows the ground, and neither
/// bounces nor clings to walls.
struct Movable {
    float speed = 5;
    float jump_speed = 5;
    /// While this is on, the ground's friction does not slow it. Whatever steers the character sets it.
    bool walking = false;
    /// Physics reports these two after each step. In the air, the velocity stays that of the last ground.
    bool grounded = false;
    Vec3 ground_velocity{0, 0, 0};
    /// The x and z of where its front has yet to turn, or 0.
    Vec2 turning_to{0, 0};

    static void describe(reflect::Describe<Movable>& type);
};

} // namespace orrery
