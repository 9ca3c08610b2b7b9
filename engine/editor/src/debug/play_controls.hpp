#pragma once

#include "play/moment.hpp"

#include <memory>

namespace orrery {
class Speakers;
}

namespace orrery::editor {

class Context;

/// Plays, pauses, stops and steps the game from the toolbar and the keyboard, and lets it be heard.
class PlayControls {
public:
    PlayControls();
    ~PlayControls();

    /// Once a frame, after the play session's update.
    void update(Context& context);
    /// The buttons, on one line, and where the game stands.
    void draw(Context& context);
    /// The same actions, as the items of an open menu.
    void draw_menu(Context& context);

private:
    void sound(Context& context);

    std::unique_ptr<Speakers> speakers_;
    std::uint64_t heard_revision_ = 0;
    /// What a key has asked for, while a field hands in its value, and the frame in which it is due.
    void (*waiting_)(Context&) = nullptr;
    int due_ = 0;
};

// What the buttons do, for other panes that have them too.

/// Starts the game, paused, if none is playing.
void step_game(Context& context, Stride stride);
bool can_step_back(Context& context);
/// To the start of the frame that the game is halted in, or else of the one before.
void step_back(Context& context);

} // namespace orrery::editor
