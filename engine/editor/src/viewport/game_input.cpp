#include "viewport/game_input.hpp"

namespace orrery::editor {

std::vector<InputEvent> GameInput::translate(std::span<const InputEvent> events, const Situation& now) {
    using Kind = InputEvent::Kind;
    std::vector<InputEvent> out;
    for (const InputEvent& event : events) {
        const bool is_button = event.key >= Key::MouseLeft && event.key <= Key::MouseForward;
        bool passes = false;
        switch (event.kind) {
        case Kind::KeyDown:
            passes = (is_button ? now.pointed_at : now.focused) && held_.insert(event.key).second;
            break;
        case Kind::KeyUp: passes = held_.erase(event.key) != 0; break;
        case Kind::Scroll: passes = now.pointed_at; break;
        case Kind::MouseMove: passes = now.focused; break;
        case Kind::Axis:
            passes = now.focused;
            if (passes) tilted_.insert(event.axis);
            break;
        case Kind::MousePosition: {
            const Vec2 at = (Vec2(event.x, event.y) - now.corner) * now.scale;
            if (now.focused || now.pointed_at) out.push_back(InputEvent::mouse_position(at.x, at.y));
            break;
        }
        // The game's screen keeps its size, and it need not pause because the user looks at another pane.
        case Kind::FocusGained:
        case Kind::FocusLost:
        case Kind::Resize: break;
        }
        if (passes) out.push_back(event);
    }
    if (now.focused) return out;
    for (const Key key : std::exchange(held_, {})) out.push_back(InputEvent::key_up(key));
    for (const PadAxis axis : std::exchange(tilted_, {})) out.push_back(InputEvent::pad_axis(axis, 0));
    return out;
}

} // namespace orrery::editor
