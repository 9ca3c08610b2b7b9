#pragma once

#include <orrery/tiles/map_object.hpp>

namespace orrery {

/// A collision shape of a tile.
struct TileShape {
    ObjectShape shape = ObjectShape::Polygon;
    /// Its outline, in pixels from the bottom left of the tile's image, with +Y up.
    std::vector<Vec2> points;
    std::string class_name;
    MapProperties properties;

    static void describe(reflect::Describe<TileShape>& type);
};

/// One tile of a TileAnimation, and the seconds for which it is shown.
struct TileFrame {
    std::uint32_t tile = 0;
    float duration = 0.1F;

    static void describe(reflect::Describe<TileFrame>& type);
};

/// A loop of tiles that are shown in the place of one. All are ids within the tileset, from 0.
struct TileAnimation {
    std::uint32_t tile = 0;
    std::vector<TileFrame> frames;
    bool scatter = false;

    /// The tile that is shown so many seconds into the game. The cell counts only with `scatter`.
    std::uint32_t shown_at(double seconds, Cell cell = {0, 0}) const;

    static void describe(reflect::Describe<TileAnimation>& type);
};

/// What a tileset says of one of its tiles.
struct TileInfo {
    /// Within the tileset, from 0.
    std::uint32_t id = 0;
    std::string class_name;
    std::string texture_id;
    /// Of its own image: left, top, width and height in pixels. With none, all of it.
    std::optional<Vec4> rect;
    std::vector<TileShape> shapes;
    MapProperties properties;

    static void describe(reflect::Describe<TileInfo>& type);
};

/// A parallelogram: where an image's bottom left corner is, and its bottom and left edges from there.
struct TilePlacement {
    Vec2 corner{0, 0};
    Vec2 across{0, 0};
    Vec2 up{0, 0};
};

/// Tiles that are cut from one image, or that each have their own.
struct Tileset {
    /// How large a tile is drawn in a cell.
    enum class RenderSize : std::uint8_t {
        Width, ///< as wide as the cell, in its own proportions
        Tile,  ///< a unit for each pixel
        Grid,  ///< as large as the cell
    };

    std::string name;
    std::string texture_id;
    std::uint32_t first_gid = 1;
    int tile_width = 16;
    int tile_height = 16;
    int columns = 0;
    std::optional<std::uint32_t> tile_count;
    int image_width = 0;
    int image_height = 0;
    int margin = 0;
    int spacing = 0;
    Vec2 offset{0, 0};
    RenderSize render_size = RenderSize::Width;
    bool keep_aspect = false;
    std::optional<Color> transparent_color;
    /// By rising id.
    std::vector<TileInfo> tiles;
    /// By rising tile.
    std::vector<TileAnimation> animations;
    MapProperties properties;

    /// Null for a tile of which nothing is said.
    const TileInfo* info(std::uint32_t id) const;
    /// Null for a tile that stands still.
    const TileAnimation* animation(std::uint32_t id) const;
    /// A tileset that states neither its count nor its image's size has every id.
    bool has(std::uint32_t id) const;
    /// How many whole tiles fit across and down an image of that size.
    glm::ivec2 fit(glm::ivec2 image_size) const;
    /// In pixels.
    Vec2 size_of(std::uint32_t id) const;
    /// The box that an image of `size` is drawn in, when it stands in a cell.
    Vec2 box_in_cell(Vec2 size, Vec2 cell_size) const;
    /// Where an image of `size` is drawn with the flags of `tile`, from the bottom left of its box.
    TilePlacement place(TileRef tile, Vec2 size, Vec2 box, bool hexagonal) const;

    static void describe(reflect::Describe<Tileset>& type);
};

} // namespace orrery
