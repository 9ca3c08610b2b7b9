#pragma once

#include <orrery/components/math.hpp>

#include <cstdint>
#include <string>

namespace orrery {

/// Shows the XY plane around its entity, on the screen or in a texture. It turns with the entity, and ignores its
/// scale.
struct Camera2D {
    float zoom = 1;
    bool is_active = true;
    /// Of the active cameras with one target the highest draws it, and among equals the one of the lowest slot.
    std::int32_t priority = 0;
    /// The world that it shows at zoom 1. A screen of another shape shows more on two sides.
    float viewport_width = 1280;
    float viewport_height = 720;
    /// Above 0, the picture is made of square blocks of so many world units, and the view moves by whole blocks.
    float pixel_size = 0;
    bool integer_scale = false;
    /// From the entity to the middle of the view, along the world's axes.
    Vec2 offset{0, 0};
    /// The name of a texture as large as the viewport, to draw in place of the screen.
    std::string target{};

    static void describe(reflect::Describe<Camera2D>& type);
};

} // namespace orrery
