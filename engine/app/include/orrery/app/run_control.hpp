#pragma once

#include <utility>

namespace orrery {

/// The resource through which a game steers the loop that runs it. Every App has it. It is not in the dump or the hash.
struct RunControl {
    /// Ends the loop once this frame is done.
    bool quit = false;
    /// Makes the window fill the screen. Without a window it changes nothing.
    bool fullscreen = false;

    /// For a loop: whether to end. It clears `quit`, so that the App can be run again.
    bool take_quit() { return std::exchange(quit, false); }
};

} // namespace orrery
