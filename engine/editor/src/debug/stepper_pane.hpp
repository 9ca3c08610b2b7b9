#pragma once

#include "debug/sheet_view.hpp"
#include "debug/turn_list.hpp"

namespace orrery::editor {

class Playthrough;

/// Steps the game by a frame, a system or a table call, shows what the step did and what waits, and rewinds.
class StepperPane {
public:
    void draw(Context& context);

private:
    void draw_slider(Context& context);
    void draw_step(Context& context, const Playthrough& game, const StepReport& report);

    TurnList turns_;
    SheetView sheets_;
    /// Where the slider is held, while it is.
    std::optional<std::uint64_t> held_;
    /// The frames that it spans, which stay as they are while the game is busy.
    std::uint64_t first_ = 0, last_ = 0, present_ = 0;
};

} // namespace orrery::editor
