#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <optional>
#include <string>

namespace orrery {

/// The textures that need no file. An empty name is white too.
inline constexpr std::string_view white_texture = "__white";
inline constexpr std::string_view circle_texture = "__circle";

/// Whether a texture's name is that of an `.atlas` file.
bool is_atlas(std::string_view texture_id);

/// Draws an image, or a part of one, in the XY plane.
struct Sprite {
    /// An image or an atlas, one of the textures above, or a camera's target.
    std::string texture_id{};
    Color color{};
    /// With none, that of the part of the image that it shows. A negative side flips it about its anchor.
    std::optional<Vec2> size{};
    Vec2 anchor{0.5F, 0.5F};
    /// Within the region, if there is one.
    Vec4 uv_rect{0, 0, 1, 1};
    std::string region{};
    int z_order = 0;
    bool y_sort = false;
    bool visible = true;

    static void describe(reflect::Describe<Sprite>& type);
};

} // namespace orrery
