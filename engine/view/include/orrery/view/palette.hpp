#pragma once

#include <orrery/assets.hpp>
#include <orrery/view/picture_2d.hpp>

namespace orrery {

/// A resource that turns what components name into the paints of this frame's picture.
class Palette {
public:
    struct Swatch {
        PaintId paint = 0;
        /// Of the image or the target, in pixels.
        Vec2 size{0, 0};
    };

    /// `texture_id` is as in a sprite. An image that is missing or damaged gives the placeholder.
    Swatch find(std::string_view texture_id, const Material2D* material, const Assets& assets, Picture2D& picture);
};

} // namespace orrery
