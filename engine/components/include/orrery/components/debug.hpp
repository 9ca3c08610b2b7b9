#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>

namespace orrery {

/// The resource `debug`: the switches that the built-in systems share.
struct Debug {
    bool enabled = false;
    /// While it is on, InputMovement and CameraFollow do nothing.
    bool free_camera = false;
    /// A window hides and holds the cursor while this is on.
    bool cursor_locked = false;
    /// How many colliders were outlined in this frame. It is dumped, and not hashed.
    std::uint32_t wireframes = 0;

    static void describe(reflect::Describe<Debug>& type);
};

} // namespace orrery
