#include "checks.hpp"
#include "map_changes.hpp"

#include <orrery/components/plane_pose.hpp>
#include <orrery/reflect.hpp>

#include <set>

namespace orrery {
namespace {

using glm::dvec2;
using reflect::Value;
using tiles::error_below;

/// A file may list them in any order, and they are looked up by halving.
template <class Entry>
void sort_by_tile(std::vector<Entry>& entries, std::uint32_t Entry::* tile, std::string_view field, const Value& at,
                  reflect::Decoder& decoder) {
    std::ranges::stable_sort(entries, {}, tile);
    if (const auto twice = std::ranges::adjacent_find(entries, {}, tile); twice != entries.end())
        error_below(decoder, field, at, std::format("the tile {} is listed twice", *twice.*tile));
}

void check_animations(const Tileset& tileset, std::string_view field, const Value& given, reflect::Decoder& decoder) {
    for (std::size_t i = 0; i < tileset.animations.size(); ++i) {
        const auto check = [&](std::uint32_t id) {
            if (tileset.has(id)) return;
            error_below(decoder, std::format("{}[{}]", field, i), given.items()[i],
                        std::format("the tileset has no tile {}", id));
        };
        check(tileset.animations[i].tile);
        for (const TileFrame& frame : tileset.animations[i].frames) check(frame.tile);
    }
}

void finish_tilesets(Tilemap& map, const Value& given, reflect::Decoder& decoder) {
    std::set<std::uint32_t> firsts;
    for (std::size_t i = 0; i < given.items().size(); ++i) {
        Tileset& tileset = map.tilesets[i];
        const Value& at = given.items()[i];
        const auto field = [i](std::string_view name) { return std::format("tilesets[{}].{}", i, name); };
        if (!firsts.insert(tileset.first_gid).second)
            error_below(decoder, field("first_gid"), at,
                        std::format("another tileset starts at {} too", tileset.first_gid));
        if (tileset.first_gid == 0 && map.source.empty())
            decoder.warning(at["first_gid"], "a first_gid of 0 hides the tileset's first tile, as 0 is an empty cell");
        sort_by_tile(tileset.tiles, &TileInfo::id, field("tiles"), at["tiles"], decoder);
        if (at["animations"].is_list()) check_animations(tileset, field("animations"), at["animations"], decoder);
        sort_by_tile(tileset.animations, &TileAnimation::tile, field("animations"), at["animations"], decoder);
    }
}

void check_layers(const Tilemap& map, const Value& given, reflect::Decoder& decoder) {
    const tiles::KnownTiles known(map.tilesets);
    std::uint64_t cells = 0;
    std::vector<PlacedTile> placed;
    for (std::size_t i = 0; i < given.items().size(); ++i) {
        const MapLayer& layer = map.layers[i];
        const Value& at = given.items()[i];
        cells += std::uint64_t{1} * layer.width * layer.height;
        if (cells > max_map_cells) return error_below(decoder, std::format("layers[{}]", i), at, tiles::too_many_cells);

        placed.clear();
        layer.cells.collect({}, placed);
        const auto bad = std::ranges::find_if(placed, [&](const PlacedTile& one) { return !known.accepts(one.tile); });
        if (bad == placed.end()) continue;
        const std::string message = tiles::unknown_tile(bad->tile, {bad->x, bad->y});
        const Value& listed = at["tiles"];
        const std::int64_t place = std::int64_t{bad->y} * layer.width + bad->x;
        if (listed.is_list() && bad->x >= 0 && bad->x < layer.width && place >= 0 && place < std::ssize(listed.items()))
            error_below(decoder, std::format("layers[{}].tiles[{}]", i, place), listed.items()[place], message);
        else
            error_below(decoder, std::format("layers[{}].outside", i), at, message);
    }
}

void load_map(Tilemap& map, const Value& value, reflect::Decoder& decoder) {
    if (!tiles::read_fields(map, value, decoder)) return;
    if (map.tile_size.x <= 0 || map.tile_size.y <= 0)
        error_below(decoder, "tile_size", value["tile_size"], "expected a width and a height above 0");
    if (value["tilesets"].is_list()) finish_tilesets(map, value["tilesets"], decoder);
    if (value["layers"].is_list()) check_layers(map, value["layers"], decoder);
    if (!map.source.empty() && !map.layers.empty() && !map.saved_whole)
        decoder.warning(value["layers"], R"(the layers of "source" replace these; to adjust those, give "changes")");
    if (map.source.empty() && !map.changes.empty())
        decoder.warning(value["changes"], R"("changes" are made only to the layers of a "source")");
}

Value dump_map(const Tilemap& map, reflect::Encoder& encoder) {
    const auto write = [&](const Tilemap& shown) { return encoder.write_fields(reflect::type_of<Tilemap>(), &shown); };
    if (!map.file) return write(map);
    std::optional<Tilemap> shown = tiles::as_changes(map);
    if (map.opened != map.source && (shown || !map.source.empty())) {
        // The source has just been changed, so what came from the old one is about to go.
        shown = map;
        tiles::take_content(*shown, {});
    } else if (!shown) {
        shown = map;
        shown->saved_whole = !map.source.empty();
    }
    return write(*shown);
}

} // namespace

MapLayer* Tilemap::layer(std::string_view name) {
    return const_cast<MapLayer*>(std::as_const(*this).layer(name));
}

const MapLayer* Tilemap::layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &MapLayer::name);
    return found == layers.end() ? nullptr : &*found;
}

std::optional<Cell> Tilemap::cell_at(Vec2 point, const Mat4& pose, const MapLayer* in) const {
    const dvec2 local = PlanePose<double>::of(pose).to_local(point);
    return CellGrid(*this).cell_at(in ? local - dvec2(in->offset) : local);
}

Vec2 Tilemap::centre_of(Cell cell, const Mat4& pose, const MapLayer* in) const {
    const dvec2 local = CellGrid(*this).centre(cell) + (in ? dvec2(in->offset) : dvec2(0));
    return PlanePose<double>::of(pose).to_world(local);
}

const Tileset* Tilemap::tileset_of(TileRef tile) const {
    const std::uint32_t gid = gid_of(tile);
    const Tileset* last = nullptr;
    for (const Tileset& tileset : tilesets)
        if (tileset.first_gid <= gid && (!last || tileset.first_gid >= last->first_gid)) last = &tileset;
    return gid != 0 && last && last->has(gid - last->first_gid) ? last : nullptr;
}

const TileInfo* Tilemap::info(TileRef tile) const {
    const Tileset* const tileset = tileset_of(tile);
    return tileset ? tileset->info(gid_of(tile) - tileset->first_gid) : nullptr;
}

std::vector<TileShape> Tilemap::shapes_at(const MapLayer& in, Cell cell) const {
    const TileRef tile = in.cells.get(cell);
    const TileInfo* const own = info(tile);
    if (!own) return {};
    const Tileset& tileset = *tileset_of(tile);
    const Vec2 size = tileset.size_of(own->id), corner = Vec2(CellGrid(*this).corner(cell)) + in.offset;
    const TilePlacement placed =
        tileset.place(tile, size, tileset.box_in_cell(size, tile_size), orientation == MapOrientation::Hexagonal);
    std::vector<TileShape> shapes = own->shapes;
    for (TileShape& shape : shapes)
        for (Vec2& point : shape.points)
            point = corner + placed.corner + placed.across / size.x * point.x + placed.up / size.y * point.y;
    return shapes;
}

void Tilemap::describe(reflect::Describe<Tilemap>& type) {
    type.category("Visuals").doc("Layers of tiles. The entity is at the grid's top left, or an isometric grid's top.");
    type.field(&Tilemap::source).asset("map").doc("A Tiled map, which gives the grid, tilesets, layers and objects.");
    type.field(&Tilemap::z_order).doc("Higher is on top. Each layer may add to it.");
    type.field(&Tilemap::color).doc("Multiplies all that it shows.");
    type.field(&Tilemap::visible).doc("Whether it is drawn.");
    type.field(&Tilemap::tile_size).range(0).doc("A cell's width and height.");
    type.field(&Tilemap::orientation).doc("The shape of the grid.");
    type.field(&Tilemap::hex_side).range(0).doc("The length of a hexagon's sides that lie along the stagger axis.");
    type.field(&Tilemap::stagger_axis)
        .doc("With Y every other row is shifted right, and with X every other column down.");
    type.field(&Tilemap::stagger_index).doc("Which rows or columns are shifted.");
    type.field(&Tilemap::skew).doc("On an oblique grid, how far right each row starts, and how far up each column.");
    type.field(&Tilemap::render_order).doc("The order of drawing on an orthogonal or oblique grid.");
    type.field(&Tilemap::parallax_origin).doc("While the view is centred here, parallax moves no layer.");
    type.field(&Tilemap::tilesets).doc("The tiles that its cells can hold.");
    type.field(&Tilemap::layers).doc("From back to front.");
    type.field(&Tilemap::properties).doc("For the game's own use.");
    type.field(&Tilemap::changes).doc("How the layers differ from those of the source.");
    type.field(&Tilemap::saved_whole).hidden();
    type.field(&Tilemap::opened).transient();
    type.field(&Tilemap::file).transient();
    type.load([](Tilemap& map, const Value& value, reflect::Decoder& decoder) { load_map(map, value, decoder); });
    type.dump([](const Tilemap& map, reflect::Encoder& encoder) { return dump_map(map, encoder); });
}

} // namespace orrery
