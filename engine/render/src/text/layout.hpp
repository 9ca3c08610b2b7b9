#pragma once

#include "text/markup.hpp"

#include <orrery/components/math.hpp>

namespace orrery::render {

/// How much wider and taller bold makes a glyph, in ems.
inline constexpr float bold_strength = 1.F / 22;

struct PlacedGlyph {
    std::uint32_t index = 0;
    /// Its pen, from the start of its line's baseline.
    Vec2 at{0, 0};
    /// Where its cluster starts along the line. What moves by this moves a letter and its accents as one.
    float cluster_x = 0;
    Style style;
    /// Whether it is the built-in font's, because the text's own lacks it.
    bool borrowed = false;
};

/// A text's glyphs in lines, in ems with +Y up. It holds for any size, colour and alignment.
struct TextLayout {
    struct Line {
        /// A range of `glyphs`, from left to right.
        std::uint32_t first = 0, count = 0;
        float width = 0;
    };

    std::vector<PlacedGlyph> glyphs;
    std::vector<Line> lines;
    /// See Style::color.
    std::vector<Color> colors;
    /// The farthest that a pen is above or below its baseline.
    float rise = 0;
};

} // namespace orrery::render
