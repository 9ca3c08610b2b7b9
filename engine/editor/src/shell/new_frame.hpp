#pragma once

namespace orrery::editor {

/// ImGui::NewFrame, but a key or a click keeps the modifiers that it had. ImGui alone gives a frame those that hold at
/// its end, so a Ctrl+S that is quicker than a slow frame would be an S.
void new_frame();

} // namespace orrery::editor
