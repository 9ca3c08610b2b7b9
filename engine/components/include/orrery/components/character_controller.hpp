#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// Walks a kinematic 2D body through a level. It adds no gravity, and never changes `velocity`.
struct CharacterController2D {
    Vec2 velocity{0, 0};
    float skin = 0.5F;
    float max_slope_deg = 50;
    float snap_to_ground = 8;
    float step_height = 0;
    float step_width = 4;
    float push_mass = 0;
    bool drop_through = false;
    bool ride_platforms = true;
    bool top_down = false;

    // What the last step found.
    bool grounded = false;
    int wall = 0;
    bool ceiling = false;
    Entity ground{};
    Vec2 ground_normal{0, 1};
    Vec2 moved{0, 0};

    static void describe(reflect::Describe<CharacterController2D>& type);
};

} // namespace orrery
