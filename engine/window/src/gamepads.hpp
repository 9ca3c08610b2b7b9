#pragma once

#include <orrery/app/input.hpp>

#include <GLFW/glfw3.h>

namespace orrery::window {

/// All connected gamepads as one: a button is down if it is on any, and an axis is the one that is pushed furthest.
class Gamepads {
public:
    /// Adds to `events` what has changed since the last call. A pad that is no longer among `pads` has let go.
    void update(std::span<const GLFWgamepadstate> pads, std::vector<InputEvent>& events);
    /// The same for those that are connected now.
    void poll(std::vector<InputEvent>& events);

private:
    std::array<bool, GLFW_GAMEPAD_BUTTON_LAST + 1> buttons_{};
    std::array<float, pad_axis_count> axes_{};
};

} // namespace orrery::window
