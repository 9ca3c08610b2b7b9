#include "glyph_atlas.hpp"

#include <orrery/ecs/error.hpp>

#include <freetype/ftadvanc.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::render {

GlyphAtlas::GlyphAtlas(std::span<const std::uint8_t> font) {
    const auto check = [](FT_Error error) {
        if (error) throw Error("FreeType could not open the overlay's font: error " + std::to_string(error));
    };
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library));
    library_.reset(library);
    FT_Face face = nullptr;
    check(FT_New_Memory_Face(library, font.data(), std::ssize(font), 0, &face));
    face_.reset(face);
    reset(256);
}

GlyphAtlas::Metrics GlyphAtlas::metrics(int size) const {
    FT_Fixed advance = 0;
    FT_Get_Advance(face_.get(), FT_Get_Char_Index(face_.get(), 'M'), FT_LOAD_NO_SCALE, &advance);
    const auto pixels = [&](long units) { return static_cast<double>(units * size) / face_->units_per_EM; };
    const auto whole = [](double length) { return std::max(1, static_cast<int>(std::lround(length))); };
    const double line_height = 1.25 * size;
    const double leading = line_height - pixels(face_->ascender - face_->descender);
    return {whole(pixels(advance)), whole(pixels(face_->ascender) + leading / 2), whole(line_height)};
}

GlyphAtlas::Glyph GlyphAtlas::glyph(char32_t character, int size) {
    FT_UInt index = FT_Get_Char_Index(face_.get(), character);
    if (index == 0) index = FT_Get_Char_Index(face_.get(), U'\uFFFD'); // a font's glyph 0 may be blank
    const std::uint64_t key = std::uint64_t{index} << 32 | static_cast<std::uint32_t>(size);
    if (const auto found = glyphs_.find(key); found != glyphs_.end()) return found->second;
    if (full_ || FT_Set_Pixel_Sizes(face_.get(), 0, size) ||
        FT_Load_Glyph(face_.get(), index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return {};

    const FT_Bitmap& bitmap = face_->glyph->bitmap;
    const auto width = static_cast<int>(bitmap.width), height = static_cast<int>(bitmap.rows);
    if (next_x_ + width > side_) {
        next_x_ = 0;
        row_top_ = row_bottom_;
    }
    full_ = width > side_ || row_top_ + height > side_;
    if (full_) return {};

    const Glyph placed{next_x_, row_top_, width, height, face_->glyph->bitmap_left, face_->glyph->bitmap_top};
    for (std::ptrdiff_t row = 0; row < height; ++row)
        std::copy_n(bitmap.buffer + row * bitmap.pitch, width, pixels_.begin() + (placed.y + row) * side_ + placed.x);
    next_x_ += width;
    row_bottom_ = std::max(row_bottom_, row_top_ + height);
    changed_ = true;
    return glyphs_[key] = placed;
}

void GlyphAtlas::reset(int side) {
    glyphs_.clear();
    side_ = side;
    pixels_.assign(static_cast<std::size_t>(side) * side, 0);
    pixels_[0] = 255;
    next_x_ = row_bottom_ = 1;
    row_top_ = 0;
    full_ = false;
    changed_ = true;
}

bool GlyphAtlas::take_changed() {
    return std::exchange(changed_, false);
}

void GlyphAtlas::Close::operator()(FT_Library library) const {
    FT_Done_FreeType(library);
}

void GlyphAtlas::Close::operator()(FT_Face face) const {
    FT_Done_Face(face);
}

} // namespace orrery::render
