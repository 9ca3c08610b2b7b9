#pragma once

#include "viewport/pane/viewport_pane.hpp"

#include <orrery/render.hpp>
#include <orrery/window.hpp>

namespace orrery::editor {

/// A window with ImGui in it, drawn by the engine's renderer. A process has one at a time.
class Host {
public:
    /// Throws an Error that names the cause if there is no display or no Vulkan device.
    explicit Host(ScreenSize size);
    Host(const Host&) = delete;

    Window& window() { return window_; }
    /// As Window::poll does.
    std::span<const InputEvent> poll(double patience) { return window_.poll(patience); }
    /// Whether ImGui has input to handle or a key is held, or the display has lost what the window showed.
    bool is_stirred() const;
    /// How many of ImGui's pixels make one of the window's events.
    float pixel() const;

    /// `zoom` makes the whole interface larger.
    void begin_frame(float zoom);
    void end_frame(const ViewportPane::Shot& shot);

private:
    /// One part of ImGui, which must be shut down if it was started.
    struct Started {
        void (*shut_down)() = nullptr;
        ~Started();
    };

    Window window_;
    Renderer renderer_;
    Started imgui_, input_, drawing_;
    float theme_scale_ = 0;
};

} // namespace orrery::editor
