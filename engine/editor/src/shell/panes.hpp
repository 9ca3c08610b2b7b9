#pragma once

#include "shell/layout.hpp"

#include <memory>

namespace orrery::editor {

class Context;

/// Every pane but the viewport, and the controls of play.
class Panes {
public:
    explicit Panes(Context& context);
    Panes(const Panes&) = delete;
    ~Panes();

    /// Once a frame, inside ImGui's.
    void update();
    void draw(Pane pane);
    void draw_play_controls();
    void draw_play_menu();

private:
    struct All;

    Context& context_;
    std::unique_ptr<All> all_;
};

} // namespace orrery::editor
