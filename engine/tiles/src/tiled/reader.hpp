// What Tiled's files mean, whichever syntax they have.
#pragma once

#include "checks.hpp"
#include "document.hpp"

#include <orrery/tiles/tiled_map.hpp>

namespace orrery::tiles {

/// Reads one map. Each function throws a Refusal at the first error.
class Reader {
public:
    enum class Purpose : std::uint8_t {
        Play,    ///< whatever file is missing is a warning
        Inspect, ///< a missing image is nothing, and any other file an error
    };

    Reader(Purpose purpose, Diagnostics& warnings) : purpose_(purpose), warnings_(warnings) {}

    TiledMap read(const std::filesystem::path& file);

private:
    /// A file that another names.
    struct Link {
        /// From the map's folder.
        std::string name;
        /// For opening it, and so for messages.
        std::filesystem::path shown;
        /// Canonical; empty if it is missing.
        std::filesystem::path file;
    };
    /// An object's own keys, and then those of its templates.
    using Sources = std::vector<Node>;
    /// What only the reading of objects needs of a tileset.
    struct TilesetNotes {
        std::filesystem::path file;
        std::optional<Vec2> anchor;
    };

    // map.cpp
    void read_grid(Node map);
    void read_layers(Node parent, const MapLayer& group);
    MapLayer read_layer(Node node, const MapLayer& group);
    /// Takes up the properties that the engine itself acts on.
    void read_settings(Node node, MapLayer& layer);
    Link follow(Node path, std::string_view kind);
    std::filesystem::path from_map(Node path) const;
    void warn(Node at, std::string message);
    /// Counts what is copied for each use of a template, a tile or a group, which a small file could multiply.
    void spend(Node at, std::size_t bytes);

    // cells.cpp
    void read_cells(Node node, MapLayer& layer);
    void read_chunk(Node chunk, Node layer_node, Cell size, TileCells& into);

    // tilesets.cpp
    void add_tileset(Node reference, std::uint32_t first_gid);
    void read_tileset(Node node, Tileset& tileset);
    TileInfo read_tile(Node node, std::uint32_t id, Node tileset_node, const Tileset& tileset);
    std::string read_image_name(Node owner);
    glm::ivec2 read_image_size(Node owner, const std::string& name);

    // objects.cpp
    Sources sources_of(Node object);
    TiledMap::Object read_object(const Sources& sources, const Tilemap& grid);
    void add_object(Node node, const MapLayer& layer);
    void give_tile(Node gid, MapObject& object);
    std::size_t tileset_for_template(Node reference);

    // properties.cpp
    void read_properties(Node properties, MapProperties& into, bool in_class = false);
    reflect::Value read_property(Node property, bool in_class);

    Purpose purpose_;
    Diagnostics& warnings_;
    TiledMap map_;
    std::filesystem::path folder_;
    /// Beside the map's tilesets.
    std::vector<TilesetNotes> notes_;
    /// Those that the map lists itself. Templates may bring more.
    std::vector<Tileset> listed_;
    KnownTiles known_{{}};
    std::map<std::string, Link> links_;
    std::map<std::filesystem::path, Document> templates_;
    std::map<std::string, glm::ivec2> image_sizes_;
    /// Where Tiled's pixel (0, 0) is, from the entity.
    Vec2 canvas_origin_{0, 0};
    std::uint64_t cells_ = 0;
    std::uint64_t blocks_ = 0;
    std::uint64_t spent_ = 0;
    int warned_ = 0;
};

/// About as many bytes as a copy takes.
std::size_t weight_of(const MapProperties& properties);

/// Tiled's `class`, which some versions call `type`.
inline std::string_view class_of(Node node) {
    return node[node["class"] ? "class" : "type"].text();
}

/// A pair of Tiled's, whose y is down, with +Y up.
inline Vec2 read_offset(Node node, std::string_view x, std::string_view y) {
    return {node[x].real(), 0 - node[y].real()};
}

} // namespace orrery::tiles
