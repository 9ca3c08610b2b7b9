#pragma once

#include <orrery/app/input.hpp>
#include <orrery/components/math.hpp>

#include <set>
#include <span>

namespace orrery::editor {

/// Gives a game that plays in a part of the window the input that it would get in a window of its own.
class GameInput {
public:
    struct Situation {
        /// Whether it is to have the keyboard and the gamepads, and whether the mouse is over it.
        bool focused = false, pointed_at = false;
        /// Where its picture begins among the window's pixels, and how many of its screen's make one of those.
        Vec2 corner{0, 0};
        float scale = 1;
    };

    /// Whatever went down in the game comes up in it, at the latest when it loses the focus.
    std::vector<InputEvent> translate(std::span<const InputEvent> events, const Situation& now);

private:
    std::set<Key> held_;
    std::set<PadAxis> tilted_;
};

} // namespace orrery::editor
