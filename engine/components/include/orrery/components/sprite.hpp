#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <optional>
#include <string>

namespace orrery {

/// Draws an image, or a part of one, in the XY plane.
struct Sprite {
    std::string texture_id;
    Color color;
    /// With none, that of the part of the image that it shows.
    std::optional<Vec2> size;
    Vec2 anchor{0.5F, 0.5F};
    Vec4 uv_rect{0, 0, 1, 1};
    std::string region;
    int z_order = 0;
    bool y_sort = false;
    bool visible = true;
};

} // namespace orrery
