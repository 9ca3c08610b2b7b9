#pragma once

#include "text/glyph_page.hpp"
#include "text/rasteriser.hpp"

#include <array>
#include <optional>
#include <unordered_map>

namespace orrery::render {

/// Glyphs, drawn on first use and packed into pages. A large one is cut into tiles, so that only what is seen is drawn.
class GlyphAtlas {
public:
    static constexpr int page_side = 1024;
    static constexpr int tile_side = 256;
    static constexpr std::size_t max_pages = 32;

    struct Spot {
        std::uint32_t page = 0;
        Vec4 uv{0};
    };
    struct Tile {
        /// The whole glyph, and this tile of it.
        TexelBox glyph, box;
        /// None if it is blank, or if this frame's own glyphs have filled every page.
        std::optional<Spot> spot;
    };

    /// Forgets every glyph if too many are out of use. Within a frame, none moves.
    void begin_frame();
    /// Tiles count from the glyph's bottom left. Valid for this frame.
    const Tile& tile(const Face& face, const GlyphLook& look, glm::ivec2 which = {0, 0});
    /// Of full coverage.
    std::optional<Spot> solid();

    std::span<const GlyphPage> pages() const { return pages_; }

private:
    struct Key {
        GlyphLook look;
        glm::ivec2 which;

        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };
    struct Kept {
        Tile tile;
        std::size_t texels = 0;
        std::uint64_t frame = 0;
    };
    /// A row of a page, which is filled from the left with tiles of about one height.
    struct Shelf {
        std::uint32_t page = 0;
        glm::ivec2 free{page_side, 0};
    };
    static constexpr int shelf_step = 4;

    Kept draw(const Face& face, const Key& key);
    std::optional<Spot> store(std::span<const std::uint8_t> coverage, glm::ivec2 size);
    bool open_shelf(Shelf& shelf, int height);

    Rasteriser rasteriser_;
    std::unordered_map<Key, Kept, Hash> kept_;
    std::optional<Spot> solid_;
    std::vector<GlyphPage> pages_;
    std::array<Shelf, tile_side / shelf_step + 1> shelves_; ///< the open one of each height
    std::uint32_t pages_in_use_ = 0;
    int next_row_ = page_side;
    std::size_t texels_kept_ = 0, texels_used_ = 0;
    std::uint64_t frame_ = 1;
    bool warned_ = false;
};

} // namespace orrery::render
