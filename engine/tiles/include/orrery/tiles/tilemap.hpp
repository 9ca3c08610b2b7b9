#pragma once

#include <orrery/tiles/cell_grid.hpp>
#include <orrery/tiles/map_layer.hpp>
#include <orrery/tiles/tileset.hpp>

namespace orrery {

struct TiledMap;

/// The order in which an orthogonal or oblique layer's cells are drawn: along each row, and then from row to row.
enum class RenderOrder : std::uint8_t { RightDown, RightUp, LeftDown, LeftUp };

/// Layers of tiles. With a `source`, open_map fills the fields from `tile_size` to `properties` from that file, and
/// from then on code treats it as any other map. Copies share their cells until they are written.
struct Tilemap {
    std::string source;
    int z_order = 0;
    Color color;
    bool visible = true;

    Vec2 tile_size{32, 32};
    MapOrientation orientation = MapOrientation::Orthogonal;
    float hex_side = 0;
    StaggerAxis stagger_axis = StaggerAxis::Y;
    StaggerIndex stagger_index = StaggerIndex::Odd;
    Vec2 skew{0, 0};
    RenderOrder render_order = RenderOrder::RightDown;
    Vec2 parallax_origin{0, 0};
    std::vector<Tileset> tilesets;
    /// From back to front.
    std::vector<MapLayer> layers;
    MapProperties properties;

    /// To be made to the file's layers as it is opened, which takes them from here. A dump or a saved scene lists how
    /// the layers differ from the file in this form.
    std::vector<LayerChange> changes;
    /// Set in a saved scene if code changed more than `changes` can say: the file then brings only its images.
    bool saved_whole = false;
    /// The `source` that was last opened, and what it holds: null if it is missing or damaged.
    std::string opened;
    std::shared_ptr<const TiledMap> file;

    /// The first of that name, or null.
    MapLayer* layer(std::string_view name);
    const MapLayer* layer(std::string_view name) const;

    /// The cell at a point of the world. `pose` is the matrix of the entity's WorldTransform or, for a root, of its
    /// Transform. With a layer, its offset counts. None if the numbers are not finite, or the map is seen edge on.
    std::optional<Cell> cell_at(Vec2 point, const Mat4& pose = Mat4(1), const MapLayer* in = nullptr) const;
    /// The reverse.
    Vec2 centre_of(Cell cell, const Mat4& pose = Mat4(1), const MapLayer* in = nullptr) const;

    /// Null if no tileset has the tile.
    const Tileset* tileset_of(TileRef tile) const;
    /// The tile's class, properties and so on; null if its tileset says nothing of it.
    const TileInfo* info(TileRef tile) const;
    /// The collision shapes of the tile in a cell, flipped and placed as it is drawn, in the entity's own space.
    std::vector<TileShape> shapes_at(const MapLayer& in, Cell cell) const;

    static void describe(reflect::Describe<Tilemap>& type);
};

} // namespace orrery
