// The bytes of the font files that are in the program.
#pragma once

#include <string_view>

namespace orrery::render {

/// DejaVu Sans.
std::string_view text_font();
/// Inconsolata, which is monospaced.
std::string_view overlay_font();

} // namespace orrery::render
