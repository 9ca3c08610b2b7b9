#include "checks.hpp"

#include <orrery/reflect.hpp>
#include <orrery/tiles/map_layer.hpp>

namespace orrery {
namespace {

using reflect::Value;

/// The part that is listed row by row: nothing, if code gave the layer a size that no file may have.
Cell listed_size(const MapLayer& layer) {
    const bool fits = layer.width > 0 && layer.height > 0 &&
                      std::cmp_less_equal(std::int64_t{layer.width} * layer.height, max_map_cells);
    return fits ? Cell(layer.width, layer.height) : Cell(0);
}

std::vector<std::optional<TileRef>> listed_tiles(const MapLayer& layer) {
    const Cell size = listed_size(layer);
    std::vector<std::optional<TileRef>> tiles;
    tiles.reserve(std::size_t{1} * size.x * size.y);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) tiles.emplace_back(layer.cells.get({x, y}));
    return tiles;
}

std::vector<PlacedTile> unlisted_tiles(const MapLayer& layer) {
    const Cell size = listed_size(layer);
    std::vector<PlacedTile> outside;
    layer.cells.collect({.last = {INT_MAX, -1}}, outside);
    layer.cells.collect({{INT_MIN, 0}, {-1, size.y - 1}}, outside);
    layer.cells.collect({{size.x, 0}, {INT_MAX, size.y - 1}}, outside);
    layer.cells.collect({.first = {INT_MIN, size.y}}, outside);
    return outside;
}

void load_layer(MapLayer& layer, const Value& value, reflect::Decoder& decoder) {
    if (!tiles::read_fields(layer, value, decoder)) return;
    const Value& listed = value["tiles"];
    if (listed.is_list() && layer.width > 0 && value["height"].is_null())
        layer.height = static_cast<int>((std::ssize(listed.items()) + layer.width - 1) / layer.width);
    const std::int64_t count = std::int64_t{layer.width} * layer.height;
    if (std::cmp_greater(count, max_map_cells))
        return tiles::error_below(decoder, "width", value["width"], tiles::too_many_cells);
    if (listed.is_null() || listed.items().empty()) return;
    if (std::ssize(listed.items()) != count)
        return tiles::error_below(decoder, "tiles", listed,
                                  tiles::wrong_count(layer.width, layer.height, std::to_string(listed.items().size())));

    std::vector<TileRef> row(layer.width);
    auto item = listed.items().begin();
    for (int y = 0; y < layer.height; ++y) {
        for (TileRef& tile : row) tile = static_cast<TileRef>((item++)->to_unsigned().value_or(0));
        layer.cells.set_row({0, y}, row);
    }
}

// A save leaves computed fields out, but these two are the cells' only form in a file.
Value dump_layer(const MapLayer& layer, reflect::Encoder& encoder) {
    if (encoder.purpose() == reflect::Purpose::Dump) return encoder.write_fields(reflect::type_of<MapLayer>(), &layer);
    MapLayer bare = layer;
    bare.cells = {};
    Value written = encoder.write_fields(reflect::type_of<MapLayer>(), &bare);
    written.append("tiles", encoder.write(listed_tiles(layer)));
    written.append("outside", encoder.write(unlisted_tiles(layer)));
    return written;
}

} // namespace

void MapLayer::describe(reflect::Describe<MapLayer>& type) {
    type.field(&MapLayer::name).doc("What code and `changes` know it by.");
    type.field(&MapLayer::group).doc("The names of Tiled's groups around it, joined by slashes.");
    type.field(&MapLayer::class_name).rename("class").doc("For the game's own use.");
    type.field(&MapLayer::kind).doc("What it shows.");
    type.field(&MapLayer::width).range(0).doc("In cells.");
    type.field(&MapLayer::height).range(0).doc("In cells.");
    type.field(&MapLayer::cells).hidden();
    type.computed("tiles", [](const MapLayer& layer) { return listed_tiles(layer); })
        .doc("Row by row from the top: 0 or null for nothing, or a tile's global id with Tiled's flags.");
    type.computed(
            "outside", [](const MapLayer& layer) { return unlisted_tiles(layer); },
            [](MapLayer& layer, const std::vector<PlacedTile>& given) {
                for (const auto [x, y, tile] : given) layer.cells.set({x, y}, tile);
            })
        .doc("Cells beyond the width and height, each with `x`, `y` and `tile`.");
    type.field(&MapLayer::visible).doc("Whether it is drawn.");
    type.field(&MapLayer::collision).doc("Marks its tiles as solid, for the systems that ask.");
    type.field(&MapLayer::z_order).doc("Added to the map's.");
    type.field(&MapLayer::y_sort).doc("Whether its tiles or objects are sorted by y among the sprites of its z.");
    type.field(&MapLayer::color).doc("Multiplies what it shows.");
    type.field(&MapLayer::opacity).range(0, 1).doc("Multiplies the colour's.");
    type.field(&MapLayer::offset).doc("Moves its tiles or its image, with +Y up.");
    type.field(&MapLayer::parallax).doc("How fast it scrolls: 1 with the world, 0 not at all.");
    type.field(&MapLayer::blend_mode).doc("With none, that of the entity's material.");
    type.field(&MapLayer::top_down).doc("Whether lower objects are drawn on top, and not later ones.");
    type.field(&MapLayer::texture_id).asset("image").doc("An image layer's image. Its top left is at the offset.");
    type.field(&MapLayer::transparent_color).doc("The image's pixels of this colour are not drawn.");
    type.field(&MapLayer::repeat_x).doc("Whether the image repeats to the left and right.");
    type.field(&MapLayer::repeat_y).doc("Whether the image repeats up and down.");
    type.field(&MapLayer::properties).doc("For the game's own use.");
    type.load([](MapLayer& layer, const Value& value, reflect::Decoder& from) { load_layer(layer, value, from); });
    type.dump([](const MapLayer& layer, reflect::Encoder& encoder) { return dump_layer(layer, encoder); });
}

void LayerChange::describe(reflect::Describe<LayerChange>& type) {
    constexpr std::string_view replaces = "In place of the file's.";
    type.field(&LayerChange::layer).doc("The layer's name.");
    type.field(&LayerChange::nth).doc("Which of the layers of that name, from 0.");
    type.field(&LayerChange::visible).doc(replaces);
    type.field(&LayerChange::collision).doc(replaces);
    type.field(&LayerChange::z_order).doc(replaces);
    type.field(&LayerChange::y_sort).doc(replaces);
    type.field(&LayerChange::color).doc(replaces);
    type.field(&LayerChange::opacity).range(0, 1).doc(replaces);
    type.field(&LayerChange::offset).doc(replaces);
    type.field(&LayerChange::parallax).doc(replaces);
    type.field(&LayerChange::cells).doc("Each with `x`, `y` and `tile`, which is 0 to empty it.");
}

} // namespace orrery
