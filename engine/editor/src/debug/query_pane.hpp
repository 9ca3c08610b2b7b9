#pragma once

#include <string>

namespace orrery::editor {

class Context;

/// Lists the entities that match a typed query, with their values, in the preview or the running game.
class QueryPane {
public:
    void draw(Context& context);

private:
    /// Returns whether it has the keyboard.
    bool draw_box(Context& context);
    void draw_completions(Context& context);
    void draw_hints(Context& context);

    std::string text_;
    bool take_focus_ = false;
};

} // namespace orrery::editor
