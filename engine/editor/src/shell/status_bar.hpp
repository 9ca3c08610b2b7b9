#pragma once

#include "shell/layout.hpp"

namespace orrery::editor {

class Context;

/// The line at the bottom: the last message, and counts. A click on a message or on the problems shows the console.
void draw_status_bar(Context& context, Layout& layout);

} // namespace orrery::editor
