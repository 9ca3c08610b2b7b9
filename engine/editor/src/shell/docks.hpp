#pragma once

#include "shell/layout.hpp"

#include <functional>

namespace orrery::editor {

const char* icon_of(Pane pane);

/// Draws the tabs and the bars between the docks, which change the layout, and calls `content` inside a child window
/// for each pane that is seen.
void draw_docks(Layout& layout, Area whole, const std::function<void(Pane)>& content);

} // namespace orrery::editor
