#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace orrery::editor {

struct IconShape {
    std::string_view character;
    /// Figures on a grid of 16 by 16, with semicolons between. Each is a letter and numbers:
    /// `l`, `p`, `f` and points: a line, a closed one, a filled one. `r`, `b` and two corners: a box, a filled one.
    /// `o`, `d`, a centre and a radius: a ring, a disc. `a`, those and two angles in degrees: a clockwise arc.
    std::string_view figures;
};

std::span<const IconShape> icon_shapes();

/// How much of each pixel of a square the figures cover, row by row.
std::vector<std::uint8_t> rasterise_icon(std::string_view figures, int side);

} // namespace orrery::editor
