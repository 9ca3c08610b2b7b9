#include "gamepads.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::window {

static_assert(static_cast<int>(Key::PadLeft) - static_cast<int>(Key::PadA) == GLFW_GAMEPAD_BUTTON_DPAD_LEFT);
static_assert(static_cast<int>(PadAxis::RightTrigger) == GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER);

void Gamepads::update(std::span<const GLFWgamepadstate> pads, std::vector<InputEvent>& events) {
    for (std::size_t i = 0; i < buttons_.size(); ++i) {
        const bool down = std::ranges::any_of(pads, [i](const auto& pad) { return pad.buttons[i] == GLFW_PRESS; });
        const auto key = static_cast<Key>(static_cast<std::size_t>(Key::PadA) + i);
        if (std::exchange(buttons_[i], down) != down)
            events.push_back(down ? InputEvent::key_down(key) : InputEvent::key_up(key));
    }
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        float furthest = 0;
        for (const GLFWgamepadstate& pad : pads) {
            // GLFW's triggers rest at -1.
            const float value = i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? (pad.axes[i] + 1) / 2 : pad.axes[i];
            if (std::abs(value) > std::abs(furthest)) furthest = std::clamp(value, -1.0F, 1.0F);
        }
        if (std::exchange(axes_[i], furthest) != furthest)
            events.push_back(InputEvent::pad_axis(static_cast<PadAxis>(i), furthest));
    }
}

// Asking every slot each time is what finds a pad that was just plugged in.
void Gamepads::poll(std::vector<InputEvent>& events) {
    std::array<GLFWgamepadstate, GLFW_JOYSTICK_LAST + 1> pads{};
    std::size_t count = 0;
    for (int slot = 0; slot <= GLFW_JOYSTICK_LAST; ++slot)
        if (glfwGetGamepadState(slot, &pads[count])) ++count;
    update(std::span(pads).first(count), events);
}

} // namespace orrery::window
