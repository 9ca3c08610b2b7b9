#pragma once

#include <utility>

namespace orrery {

/// The resource through which a game steers the loop that runs it. Every App has it. It is not in the dump or the hash.
struct RunControl {
    /// Ends the loop once this frame is done.
    bool quit = false;
    /// Makes the window fill the screen. Without a window it changes nothing.
    bool fullscreen = false;
    /// Set while a replay or a rewind runs frames that have been played before. What reaches outside the game, such as
    /// a message to a client, should be left out then. Nothing in the world may depend on it.
    bool replaying = false;

    /// For a loop: whether to end. It clears `quit`, so that the App can be run again.
    bool take_quit() { return std::exchange(quit, false); }
};

} // namespace orrery
