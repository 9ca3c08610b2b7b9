#pragma once

#include <orrery/components/transform.hpp>
#include <orrery/scene/diagnostic.hpp>
#include <orrery/tiles/tilemap.hpp>

#include <expected>
#include <filesystem>

namespace orrery {

/// A map file of the Tiled editor, with its tilesets and templates. It is an AssetFile.
struct TiledMap {
    static constexpr std::string_view kind = "map";

    struct Object {
        std::string name;
        Transform transform;
        MapObject object;
    };

    Tilemap content;
    std::vector<Object> objects;
    /// In cells, as the file states them. An infinite map's cells may lie anywhere.
    int width = 0;
    int height = 0;
    bool infinite = false;
    std::string class_name;
    std::optional<Color> background_color;
    /// The `texture_id`s in `content` start at the map's folder. This gives each one's absolute path, or nothing for
    /// one that is missing.
    std::map<std::string, std::string, std::less<>> images;

    /// XML or JSON, told by its content. An image, a tileset or a template that is missing is a warning.
    static std::expected<TiledMap, Diagnostic> read(const std::filesystem::path& file, Diagnostics& warnings);
};

} // namespace orrery
