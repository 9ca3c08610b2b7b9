#pragma once

#include <freetype/freetype.h>

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace orrery::render {

/// A font's glyphs, rasterised on first use into one square image of coverage. Its first texel is solid.
class GlyphAtlas {
public:
    /// In pixels. `left` and `top` lead from the pen, on the baseline, right and up to its top left corner.
    struct Glyph {
        int x = 0, y = 0, width = 0, height = 0;
        int left = 0, top = 0;
    };
    /// In whole pixels, so that glyphs stay sharp.
    struct Metrics {
        int advance, ascent, line_height;
    };

    /// The font is monospaced, and its bytes outlive the atlas.
    explicit GlyphAtlas(std::span<const std::uint8_t> font);

    Metrics metrics(int size) const;
    /// That of U+FFFD for a character that the font lacks. If there is no room it is empty, and the atlas is `full`.
    Glyph glyph(char32_t character, int size);

    bool full() const { return full_; }
    /// Forgets every glyph.
    void reset(int side);

    int side() const { return side_; }
    std::span<const std::uint8_t> pixels() const { return pixels_; }
    /// Whether the pixels differ from when this was last asked.
    bool take_changed();

private:
    struct Close {
        void operator()(FT_Library library) const;
        void operator()(FT_Face face) const;
    };

    std::unique_ptr<FT_LibraryRec_, Close> library_;
    std::unique_ptr<FT_FaceRec_, Close> face_;
    std::unordered_map<std::uint64_t, Glyph> glyphs_; ///< by size and glyph index
    std::vector<std::uint8_t> pixels_;
    int side_ = 0;
    // Glyphs are packed in rows.
    int next_x_ = 0, row_top_ = 0, row_bottom_ = 0;
    bool full_ = false;
    bool changed_ = false;
};

} // namespace orrery::render
