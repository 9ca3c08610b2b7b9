#pragma once

struct ImFont;

namespace orrery::editor {

enum class Face { Regular, Bold, Mono };

/// Gives the current ImGui context the editor's fonts and icons. Call it once, before the first frame.
void load_fonts();
/// Null before load_fonts, which ImGui takes for the current font.
ImFont* font_of(Face face);

/// Sets the colours, and the sizes for a display of that scale. Call it between frames.
void apply_theme(float scale);
/// A length that was chosen for an ordinary display, on this one.
float px(float length);

} // namespace orrery::editor
