#pragma once

#include "text/glyph_atlas.hpp"

#include <orrery/view/frame_packet.hpp>

namespace orrery::render {

/// Sets the text on a grid of whole pixels, a character to a cell. See TextQuads::append.
void add_screen_text(const ScreenText& text, float scale, Vec2 picture, const Face& monospaced, GlyphAtlas& atlas,
                     std::vector<Quad>& out);

} // namespace orrery::render
