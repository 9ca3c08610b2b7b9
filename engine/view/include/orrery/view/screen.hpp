#pragma once

#include <orrery/view/picture_2d.hpp>

namespace orrery {

/// A resource: the screen and what it shows, as the frame begins. It follows from the input and the simulation alone,
/// never from the drawn pose or the free camera, so any system may depend on it.
struct Screen {
    /// In pixels, before the display's scaling: the window's, the one given to `--size`, or else the project's.
    Vec2 size{1280, 720};
    /// Where the cursor is in the world.
    Vec2 mouse{0, 0};
    /// The active Camera2D, if there is one.
    Entity camera{};
    /// For its `to_world`, `to_pixel` and `bounds`. Its list is empty.
    View2D view;
};

} // namespace orrery
