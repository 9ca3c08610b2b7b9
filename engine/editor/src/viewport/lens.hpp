#pragma once

#include <orrery/components/math.hpp>

#include <array>
#include <optional>

namespace orrery {
struct Viewpoint;
}

namespace orrery::editor {

struct Ray {
    Vec3 from, along;
};

/// Between the world and a picture's pixels, which count from its top left with y down. It sees as the renderer does.
struct Lens {
    static Lens of_plane(Vec2 size, Vec2 centre, float pixels_per_unit, float rotation = 0);
    static Lens of_space(Vec2 size, const Viewpoint& view);

    /// Whether it shows the XY plane, where z means nothing.
    bool flat = true;
    Vec2 size{1, 1};
    Vec3 eye{0, 0, 0}, right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, -1};
    /// Pixels to a unit: in space, at a depth of 1.
    float magnification = 1;

    Ray ray(Vec2 pixel) const;
    /// None for what is behind the eye, or not finite.
    std::optional<Vec2> project(Vec3 point) const;
    /// The part of a line that is in the picture.
    std::optional<std::array<Vec2, 2>> project(Vec3 from, Vec3 to) const;
    /// How long a pixel is there.
    float pixel_at(Vec3 point) const;
    /// Of length 1.
    Vec3 sight_of(Vec3 point) const;
    /// None if the plane is not seen at that pixel.
    std::optional<Vec3> on_plane(Vec2 pixel, Vec3 point, Vec3 normal) const;

    bool operator==(const Lens&) const = default;
};

} // namespace orrery::editor
