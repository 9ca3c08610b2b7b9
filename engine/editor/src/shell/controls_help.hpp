#pragma once

namespace orrery::editor {

/// The list of keys and mouse buttons, while `open`.
void draw_controls_help(bool& open);

} // namespace orrery::editor
