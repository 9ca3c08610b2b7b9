#include <orrery/app/script_api.hpp>
#include <orrery/components/current_pose.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/tiles.hpp>
#include <orrery/tiles/commands.hpp>

namespace orrery {
namespace {

const MapLayer& layer_of(const World& world, Entity map, std::string_view name) {
    const auto& tilemap = world.get<Tilemap>(map);
    if (const MapLayer* const layer = tilemap.layer(name)) return *layer;
    std::vector<std::string_view> known;
    known.reserve(tilemap.layers.size());
    for (const MapLayer& layer : tilemap.layers) known.push_back(layer.name);
    throw Error(world.describe(map) + " has no layer " + reflect::quote(name) + reflect::suggestion(name, known));
}

const MapLayer* layer_if_named(const World& world, Entity map, std::optional<std::string_view> name) {
    return name ? &layer_of(world, map, *name) : nullptr;
}

TileRef get_tile(World& world, Entity map, std::string_view layer, int column, int row, std::optional<bool> flips) {
    const TileRef tile = layer_of(world, map, layer).cells.get({column, row});
    return flips.value_or(false) ? tile : gid_of(tile);
}

void set_tile(World& world, Entity map, std::string_view layer, int column, int row, TileRef tile) {
    if (layer_of(world, map, layer).kind != MapLayer::Kind::Tiles)
        throw Error("the layer " + reflect::quote(layer) + " holds no tiles");
    if (gid_of(tile) != 0 && !world.get<const Tilemap>(map).tileset_of(tile))
        throw Error("no tileset has the tile " + std::to_string(gid_of(tile)));
    world.get<Tilemap>(map).layer(layer)->cells.set({column, row}, tile);
}

std::tuple<int, int> world_to_tile(World& world, Entity map, float x, float y, std::optional<std::string_view> layer) {
    const std::optional<Cell> cell =
        world.get<const Tilemap>(map).cell_at({x, y}, current_pose(map, world), layer_if_named(world, map, layer));
    if (!cell) throw Error(world.describe(map) + " has no cell there");
    return {cell->x, cell->y};
}

std::tuple<float, float> tile_to_world(World& world, Entity map, int column, int row,
                                       std::optional<std::string_view> layer) {
    const Vec2 centre = world.get<const Tilemap>(map).centre_of({column, row}, current_pose(map, world),
                                                                layer_if_named(world, map, layer));
    return {centre.x, centre.y};
}

struct TileFacts {
    std::string class_name;
    MapProperties properties;

    static void describe(reflect::Describe<TileFacts>& type) { type.field(&TileFacts::class_name).rename("class"); }
};

TileFacts get_tile_info(World& world, Entity map, TileRef tile) {
    const TileInfo* const info = world.get<const Tilemap>(map).info(tile);
    return info ? TileFacts{info->class_name, info->properties} : TileFacts{};
}

std::vector<Entity> get_objects(World& world, Entity map, std::optional<std::string_view> class_name) {
    if (!world.has<Tilemap>(map)) throw Error(world.describe(map) + " has no tilemap");
    std::vector<Entity> found;
    for (const Entity child : world.children(map)) {
        const auto* const object = world.try_get<const MapObject>(child);
        if (object && (!class_name || object->class_name == *class_name)) found.push_back(child);
    }
    return found;
}

ScriptValue get_property(World& world, Entity entity, const std::string& name) {
    const auto* const object = world.try_get<const MapObject>(entity);
    const auto* const map = world.try_get<const Tilemap>(entity);
    if (!object && !map) throw Error(world.describe(entity) + " has no map_object or tilemap");
    const MapProperties& properties = object ? object->properties : map->properties;
    const auto found = properties.find(name);
    return found == properties.end() ? ScriptValue() : ScriptValue::view(found->second);
}

} // namespace

void tilemap_commands(App& app) {
    ScriptApi& api = ScriptApi::of(app.import(tilemaps));
    api.command("Tilemap", "get_tile", {"map", "layer", "column", "row", "with_flips"},
                "The tile in a cell, or 0. Tiled's flags for flips are left out unless asked for.", get_tile);
    api.command("Tilemap", "set_tile", {"map", "layer", "column", "row", "tile"},
                "Puts a tile in a cell, or with 0 empties it.", set_tile);
    api.command("Tilemap", "world_to_tile", {"map", "x", "y", "layer"},
                "The column and row at a point of the world. With a layer, its offset counts.", world_to_tile);
    api.command("Tilemap", "tile_to_world", {"map", "column", "row", "layer"},
                "The x and y of a cell's centre in the world.", tile_to_world);
    api.command("Tilemap", "get_tile_info", {"map", "tile"}, "The class and the properties that a tile has in Tiled.",
                get_tile_info);
    api.command("Tilemap", "get_objects", {"map", "class_name"},
                "The entities of the map's objects, or of those of one class, in the file's order.", get_objects);
    api.command("Tilemap", "get_property", {"entity", "name"},
                "A custom property of a map or of one of its objects, or nothing if it has none.", get_property);
}

} // namespace orrery
