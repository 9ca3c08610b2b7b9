#include "text/glyph_atlas.hpp"

#include <orrery/app/log.hpp>

#include <glm/common.hpp>

#include <algorithm>

namespace orrery::render {
namespace {

constexpr std::size_t page_texels = std::size_t{GlyphAtlas::page_side} * GlyphAtlas::page_side;
/// What a tile counts as besides its texels, so that blank ones cannot pile up either.
constexpr std::size_t texels_for_an_entry = 64;

} // namespace

std::size_t GlyphAtlas::Hash::operator()(const Key& key) const {
    const GlyphLook& look = key.look;
    std::size_t hash = std::size_t{look.face} << 32 | look.index;
    for (const int part :
         {look.em_width, look.rim + (look.shift << 24) + (look.bold << 30), key.which.x << 16 | key.which.y})
        hash = hash * 0x9E3779B97F4A7C15 + static_cast<std::uint32_t>(part);
    return hash + static_cast<std::uint32_t>(look.em_height);
}

// Starting afresh costs one frame's glyphs, and comes only after at least as many were drawn in vain.
void GlyphAtlas::begin_frame() {
    const std::size_t unused = texels_kept_ - texels_used_;
    const bool crowded = pages_in_use_ > max_pages / 2 && unused > page_texels / 4;
    if (crowded || unused > std::max(2 * page_texels, texels_used_)) {
        kept_.clear();
        solid_.reset();
        shelves_.fill({});
        pages_in_use_ = 0;
        next_row_ = page_side;
        texels_kept_ = 0;
    }
    texels_used_ = 0;
    ++frame_;
}

const GlyphAtlas::Tile& GlyphAtlas::tile(const Face& face, const GlyphLook& look, glm::ivec2 which) {
    const Key key{look, which};
    auto found = kept_.find(key);
    if (found == kept_.end()) {
        found = kept_.emplace(key, draw(face, key)).first;
        texels_kept_ += found->second.texels;
    }
    Kept& kept = found->second;
    if (std::exchange(kept.frame, frame_) != frame_) texels_used_ += kept.texels;
    return kept.tile;
}

GlyphAtlas::Kept GlyphAtlas::draw(const Face& face, const Key& key) {
    const TexelBox glyph = rasteriser_.load(face, key.look);
    const glm::ivec2 start = key.which * tile_side;
    const TexelBox box{glyph.min + start, glm::min(glyph.size - start, tile_side)};
    Kept kept{.tile = {glyph, box}, .texels = texels_for_an_entry};
    if (box.size.x <= 0 || box.size.y <= 0) return kept;

    const std::span<const std::uint8_t> coverage = rasteriser_.draw(box);
    const bool even = std::ranges::equal(coverage.subspan(1), coverage.first(coverage.size() - 1));
    if (even && coverage[0] == 0) return kept;
    if (even && coverage[0] == 255) {
        kept.tile.spot = solid();
    } else {
        kept.tile.spot = store(coverage, box.size);
        kept.texels += coverage.size();
    }
    return kept;
}

std::optional<GlyphAtlas::Spot> GlyphAtlas::solid() {
    constexpr std::array<std::uint8_t, 4> texels{255, 255, 255, 255};
    if (!solid_) solid_ = store(texels, {2, 2});
    return solid_;
}

std::optional<GlyphAtlas::Spot> GlyphAtlas::store(std::span<const std::uint8_t> coverage, glm::ivec2 size) {
    const int steps = (size.y + shelf_step - 1) / shelf_step;
    Shelf& shelf = shelves_[steps];
    if (shelf.free.x + size.x > page_side && !open_shelf(shelf, steps * shelf_step)) return {};
    const glm::ivec2 at = shelf.free;
    shelf.free.x += size.x;

    GlyphPage& page = pages_[shelf.page];
    for (std::ptrdiff_t row = 0; row < size.y; ++row)
        std::copy_n(coverage.begin() + row * size.x, size.x, page.coverage.begin() + (at.y + row) * page_side + at.x);
    ++page.version;
    return Spot{shelf.page, Vec4(at, at + size) / static_cast<float>(page_side)};
}

bool GlyphAtlas::open_shelf(Shelf& shelf, int height) {
    if (next_row_ + height > page_side) {
        if (pages_in_use_ == max_pages) {
            if (!std::exchange(warned_, true))
                log::warning("one frame's glyphs need more than {} MiB, so some are left out: use fewer sizes of text",
                             max_pages * page_texels >> 20);
            return false;
        }
        if (pages_in_use_ == pages_.size()) pages_.push_back({page_side, std::vector<std::uint8_t>(page_texels)});
        ++pages_in_use_;
        next_row_ = 0;
    }
    shelf = {pages_in_use_ - 1, {0, next_row_}};
    next_row_ += height;
    return true;
}

} // namespace orrery::render
