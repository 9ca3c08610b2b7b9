#pragma once

#include <orrery/view/picture_2d.hpp>

#include <glm/mat2x2.hpp>
#include <vulkan/vulkan_core.h>

namespace orrery::render {

/// How a view falls on the image that it is drawn on, whose pixels count from the top left.
struct Placement {
    /// Shows the view as large as fits a picture, centred. The image holds the part of that which starts at `corner`.
    static Placement of(const View2D& view, Vec2 picture, Vec2 corner, VkExtent2D extent);

    glm::dvec2 to_pixel(Vec2 point) const {
        return glm::dmat2(axes) * (glm::dvec2(point) - glm::dvec2(centre)) + glm::dvec2(origin);
    }
    bool shows_nothing() const { return area.extent.width == 0 || area.extent.height == 0; }

    /// From units to pixels: a turn, `scale`, and the flip of y.
    glm::mat2 axes{1};
    float scale = 1;
    /// The point of the world that falls on the pixel `origin`.
    Vec2 centre{0, 0};
    Vec2 origin{0, 0};
    /// Of the whole view, in the image's pixels.
    Vec2 size{1, 1};
    VkExtent2D extent{};
    /// The part of the image that the view covers.
    VkRect2D area{};
    /// The part of the world that the view shows.
    Rect seen{};
    float rotation = 0;
};

/// A view that is drawn small, and then enlarged into square blocks.
struct Blocks {
    /// `side` is in the pixels of `fine`. Blocks count from the view's top left corner.
    Blocks(const Placement& fine, float side);

    Placement coarse;
    /// Where the small image goes, in the units of `pixels`.
    Quad quad;
    Placement pixels;
};

} // namespace orrery::render
