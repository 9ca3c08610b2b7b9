#pragma once

#include "text/faces.hpp"

#include <span>
#include <vector>

namespace orrery::render {

/// All that decides a glyph's texels. Lengths are in 64ths of a texel.
struct GlyphLook {
    std::uint32_t face = 0;
    std::uint32_t index = 0;
    std::int32_t em_width = 0, em_height = 0;
    /// How far it is grown all around, to be the outline of itself.
    std::int32_t rim = 0;
    /// How far right of a whole texel its pen is.
    std::int16_t shift = 0;
    bool bold = false;
    /// Whether its horizontal edges are moved onto whole texels.
    bool hinted = false;

    bool operator==(const GlyphLook&) const = default;
};

/// In texels from a glyph's pen, with +Y up.
struct TexelBox {
    glm::ivec2 min{0, 0};
    glm::ivec2 size{0, 0};
};

/// Draws any part of a glyph, however large the whole is.
class Rasteriser {
public:
    /// Gives the glyph's box, with a clear texel all around. It is empty for a glyph that is blank or damaged.
    TexelBox load(const Face& face, const GlyphLook& look);
    /// The coverage of that part of the glyph just loaded, in rows from the top. Valid until the next call.
    std::span<const std::uint8_t> draw(TexelBox part);

private:
    void add_rim(glm::ivec2 size);

    FT_GlyphSlot glyph_ = nullptr;
    float rim_ = 0;
    std::vector<std::uint8_t> coverage_;
    std::vector<std::pair<Vec2, Vec2>> edges_;
    std::vector<float> squared_distances_;
};

} // namespace orrery::render
