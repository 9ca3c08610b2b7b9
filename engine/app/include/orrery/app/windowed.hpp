// The options of a loop in a window, beside those of the other loops. run_windowed is in <orrery/desktop.hpp>.
#pragma once

#include <orrery/app/screen_size.hpp>
#include <orrery/ecs/error.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace orrery {

struct WindowedOptions {
    /// With none, the project's name or else the scene's.
    std::optional<std::string> title{};
    /// With none, Input::screen_size or else the project's.
    std::optional<ScreenSize> size{};
    /// With none, it runs until the window is closed, or a signal or `keep_going` says otherwise.
    std::optional<std::uint64_t> frames{};
    /// The simulated length of each frame, if it is not to be the time since the last.
    std::optional<double> dt{};
    /// A stall of more seconds than this counts as this.
    double longest_frame = 0.25;
    /// Asked before each frame and every 50 ms while the window is minimised, with the number run so far.
    std::function<bool(std::uint64_t done)> keep_going{};
    /// Called after each frame, with its length.
    std::function<void(double dt)> after_frame{};
    /// Whether SIGINT and SIGTERM end the loop, after the frame that is under way. See StopSignals.
    bool stop_on_signal = true;
    /// Whether a script that is saved meanwhile takes effect. A recording cannot hold that.
    bool reload_scripts = true;
    /// Whether the game may lock the cursor. Whoever watches a replay could not free it.
    bool may_lock_cursor = true;
};

/// There is no display, or nothing to draw on it with. No service has started and no frame has run.
struct NoWindow : Error {
    using Error::Error;
};

} // namespace orrery
