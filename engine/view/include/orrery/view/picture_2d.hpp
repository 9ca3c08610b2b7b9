// The 2D part of a frame packet.
#pragma once

#include <orrery/view/draw_list.hpp>
#include <orrery/view/lighting_2d.hpp>

namespace orrery {

/// An upright rectangle, by its lowest and its highest corner.
struct Rect {
    Vec2 min{0, 0};
    Vec2 max{0, 0};

    bool overlaps(const Rect& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

/// What one camera sees.
struct View2D {
    /// The name of the texture that it draws; empty for the screen.
    std::string target;
    /// Of that texture or of the screen, in pixels.
    Vec2 size{1280, 720};
    /// The point of the world that is in the middle.
    Vec2 centre{0, 0};
    /// The camera's, in radians.
    float rotation = 0;
    float pixels_per_unit = 1;
    /// Above 1, it is drawn in square blocks of so many pixels.
    float pixel_size = 1;
    DrawList list;

    /// What lies outside this part of the world is not seen.
    Rect bounds() const;
    /// Between the world, and pixels from the top left with y down.
    Vec2 to_world(Vec2 pixel) const;
    Vec2 to_pixel(Vec2 point) const;
};

/// It is drawn over the models. All its numbers are finite, and each PaintId is a place in `paints`.
struct Picture2D {
    /// In pixels, before the display's scaling. A picture of another size shows the screen as large as fits, centred.
    Vec2 screen{1280, 720};
    /// Seconds of the game's time, for what shaders and texts animate.
    double time = 0;
    /// The first is plain: solid, and blended by its opacity.
    std::vector<Paint> paints{Paint{}};
    /// In the order of drawing: those with a target, and last the screen's.
    std::vector<View2D> views{View2D{}};
    Lighting2D lighting;
    /// Over the views, and never lit. In pixels from the middle of the screen, with +Y up.
    DrawList ui;

    /// Sorts and batches each list.
    void finish();
};

} // namespace orrery
