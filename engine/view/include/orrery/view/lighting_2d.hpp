#pragma once

namespace orrery {

/// The 2D lights of a frame, and what blocks them.
struct Lighting2D {
    /// Whether the scene has any. If not, everything is drawn as it is.
    bool enabled = false;

    void clear() { enabled = false; }
};

} // namespace orrery
