// A game in a window, and pictures of it.
#pragma once

#include <orrery/assets/image.hpp>
#include <orrery/desktop/interface.hpp>

namespace orrery {

class Window;
struct RendererOptions;

/// Plays the game in a window, in step with the display, and returns how many frames it ran. It draws the world's
/// FramePacket, plays its SoundPacket, feeds its Input, and locks the cursor while Debug::cursor_locked is on. No frame
/// runs and nothing is heard while the window is minimised. It treats the services as run_headless does.
///
/// Throws NoWindow, naming the cause, if there is no display or no Vulkan device.
std::uint64_t run_windowed(App& app, const WindowedOptions& options = {});

/// A picture of the last frame, at the screen's size: Input::screen_size, or else the project's. Another size shows
/// that frame larger or smaller; to show more or less of a 2D world, set the screen's size before the frame.
/// It needs no display and no GPU. Each call starts a Renderer, so for many pictures keep one of those.
Image screenshot(const App& app, std::optional<ScreenSize> size = {});

/// For a loop of your own: what run_windowed gives its Renderer. The window must outlive that.
RendererOptions renderer_options_for(const Window& window);

/// `run_windowed`, `screenshot` and the recording of sound, for cli::Program.
extern const Desktop desktop;

} // namespace orrery
