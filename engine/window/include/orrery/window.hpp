#pragma once

#include <orrery/app/input.hpp>
#include <orrery/app/windowed.hpp>

#include <memory>

namespace orrery {

/// A window on the desktop, with the keyboard, the mouse and the gamepads. It knows no world and draws nothing.
/// A process has one at a time, and uses it from its main thread.
class Window {
public:
    /// The size is multiplied by the display's scale. Throws an Error that names the cause if there is no display.
    Window(std::string_view title, ScreenSize size);
    Window(const Window&) = delete;
    ~Window();

    /// Handles what has happened, and gives the input since the last call, which is good until the next.
    /// If nothing has happened, it first sleeps until something does, for at most `patience` seconds.
    /// The first call reports the size, as does the next after each change of it.
    std::span<const InputEvent> poll(double patience = 0);

    /// Whether the user has asked to close it.
    bool closed() const;
    /// Whether another program has destroyed it, which nothing else tells. It asks the display, so it is slow.
    bool lost();
    /// Whether none of it can be seen, so that drawing would be wasted.
    bool minimised() const;
    /// What there is to draw on, in the display's own pixels.
    ScreenSize framebuffer() const;
    /// How many of those make a pixel of the mouse's position, or of text: 2 on a high-density display.
    float scale() const;

    /// Hides and holds the cursor, and reports the mouse's movement without acceleration or limit. Neither this nor
    /// undoing it counts as a movement.
    void lock_cursor(bool locked);
    /// Fills the main monitor at its own resolution, or goes back to the place and the size that it had.
    void set_fullscreen(bool on);

    void set_title(std::string_view title);
    /// Forgets that the user has asked to close it.
    void stay_open();
    /// Its GLFWwindow, for a library of widgets. Callbacks that replace the window's own must call them.
    void* glfw_handle() const;

    /// The instance extensions that a surface needs. Throws Error if Vulkan has none for this display.
    std::vector<std::string> vulkan_extensions() const;
    /// Given a VkInstance, makes a VkSurfaceKHR. The caller destroys it, before this window.
    void* create_vulkan_surface(void* instance) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace orrery
