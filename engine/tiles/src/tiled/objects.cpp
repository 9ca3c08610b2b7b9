#include "reader.hpp"

#include <orrery/reflect/text.hpp>

#include <glm/ext/quaternion_float.hpp>

namespace orrery::tiles {
namespace {

constexpr std::size_t max_template_depth = 32;

Node first_given(std::span<const Node> sources, std::string_view key) {
    for (const Node source : sources)
        if (source[key] && source[key].value() != "") return source[key];
    return sources.front()[key];
}

/// From the pixels that Tiled stores, which on a slanted grid run along its axes, to the entity's space.
Vec2 project(Vec2 stored, const Tilemap& grid) {
    const Vec2 size = grid.tile_size;
    if (grid.orientation == MapOrientation::Isometric)
        return {(stored.x + stored.y) * size.x / size.y / 2, (stored.y - stored.x) / 2};
    if (grid.orientation == MapOrientation::Oblique)
        return stored + Vec2(-stored.y * grid.skew.x / size.y, stored.x * grid.skew.y / size.x);
    return stored;
}

ObjectText read_text(Node node) {
    const std::size_t align = node["halign"].one_of({"left", "center", "right", "justify"});
    return {.text = std::string(node["text"].text()),
            .font_size = static_cast<float>(std::max(node["pixelsize"].real(16), 0.0)),
            .color = node["color"].color().value_or(Color{0, 0, 0, 1}),
            .align = align == 1   ? TextAlign::Center
                     : align == 2 ? TextAlign::Right
                                  : TextAlign::Left,
            .vertical_align = VerticalAlign(node["valign"].one_of({"top", "center", "bottom"})),
            .wrap = node["wrap"].flag(),
            .bold = node["bold"].flag()};
}

/// False if the node leaves the shape to its template.
bool read_shape(Node node, MapObject& object) {
    if (const Node points = node[node["polygon"] ? "polygon" : "polyline"]) {
        object.shape = node["polygon"] ? ObjectShape::Polygon : ObjectShape::Polyline;
        for (const Node point : points.items()) object.points.push_back(read_offset(point, "x", "y"));
    } else if (node["text"]) {
        object.shape = ObjectShape::Text;
        object.text = read_text(node["text"]);
    } else if (node["ellipse"].flag()) {
        object.shape = ObjectShape::Ellipse;
    } else if (node["capsule"].flag()) {
        object.shape = ObjectShape::Capsule;
    } else if (node["point"].flag()) {
        object.shape = ObjectShape::Point;
    } else if (gid_of(static_cast<TileRef>(node["gid"].integer(0, UINT32_MAX))) != 0) {
        object.shape = ObjectShape::Tile;
    }
    return object.shape != ObjectShape::Rectangle;
}

/// One more than its last id.
std::uint32_t span_of(const Tileset& tileset) {
    constexpr std::uint32_t unknown = 1 << 20;
    return std::max(tileset.tile_count.value_or(unknown), tileset.tiles.empty() ? 1 : tileset.tiles.back().id + 1);
}

} // namespace

Reader::Sources Reader::sources_of(Node object) {
    Sources sources{object};
    std::vector<Link> chain;
    for (Node name = object["template"]; !name.text().empty(); name = sources.back()["template"]) {
        const Link link = follow(name, "template");
        if (link.file.empty()) break;
        if (const auto again = std::ranges::find(chain, link.file, &Link::file); again != chain.end()) {
            std::string cycle;
            for (const Link& step : std::span(again, chain.end())) cycle += reflect::quote(step.name) + " uses ";
            name.fail("the templates form a cycle: " + cycle + reflect::quote(again->name));
        }
        if (chain.size() == max_template_depth) name.fail("the templates are nested deeper than the limit of 32");
        chain.push_back(link);
        auto opened = templates_.find(link.file);
        if (opened == templates_.end())
            opened = templates_.emplace(link.file, Document::open(link.shown, "template")).first;
        spend(object, opened->second.bytes);
        sources.push_back(Node(opened->second).need("object"));
    }
    return sources;
}

TiledMap::Object Reader::read_object(const Sources& sources, const Tilemap& grid) {
    const auto given = [&](std::string_view key) { return first_given(sources, key); };
    MapObject object{.id = static_cast<std::uint32_t>(sources.front()["id"].integer(0, UINT32_MAX)),
                     .size = {given("width").real(), given("height").real()},
                     .visible = given("visible").flag(true),
                     .opacity = static_cast<float>(std::clamp(given("opacity").real(1), 0.0, 1.0))};
    for (const Node source : sources)
        if (read_shape(source, object)) break;
    for (const Node source : sources | std::views::reverse) {
        if (!class_of(source).empty()) object.class_name = class_of(source);
        read_properties(source["properties"], object.properties);
    }
    // Tiles and texts stand upright on any grid. Other shapes lie in it.
    const bool slanted = grid.orientation == MapOrientation::Isometric || grid.orientation == MapOrientation::Oblique;
    if (slanted && object.shape != ObjectShape::Tile && object.shape != ObjectShape::Text &&
        object.shape != ObjectShape::Point) {
        object.points = object.outline();
        for (Vec2& point : object.points) point = project(point, grid);
    }
    Transform place{.position = Vec3(project(read_offset(sources.front(), "x", "y"), grid), 0)};
    if (const double clockwise = given("rotation").real(); clockwise != 0)
        place.rotation = rotation_from_degrees({0, 0, -clockwise});
    return {std::string(given("name").text()), place, std::move(object)};
}

std::size_t Reader::tileset_for_template(Node reference) {
    const Link link = follow(reference.need("source"), "tileset");
    const auto known = std::ranges::find(notes_, link.file.empty() ? link.shown : link.file, &TilesetNotes::file);
    if (known != notes_.end()) return known - notes_.begin();
    std::uint32_t first_free = 1;
    for (const Tileset& tileset : map_.content.tilesets)
        first_free = std::max(first_free, tileset.first_gid + span_of(tileset));
    if (first_free > max_gid) reference.fail("the map's tilesets leave no ids for this one");
    add_tileset(reference, first_free);
    return notes_.size() - 1;
}

void Reader::give_tile(Node gid, MapObject& object) {
    const auto given = static_cast<TileRef>(gid.integer(0, UINT32_MAX));
    std::optional<std::size_t> place;
    std::uint32_t id = 0;
    // A template numbers tiles by a tileset of its own.
    if (const Node root(gid.document()); !root["layers"]) {
        const Node reference = root.need("tileset");
        id = gid_of(given) - static_cast<std::uint32_t>(reference.need("firstgid").integer(1, max_gid));
        place = tileset_for_template(reference);
    } else if (const Tileset* const listed = known_.tileset_of(given)) {
        id = gid_of(given) - listed->first_gid;
        place = listed - listed_.data();
    }
    const Tileset* const tileset = place ? &map_.content.tilesets[*place] : nullptr;
    if (!tileset || id > max_gid - tileset->first_gid || !tileset->has(id))
        gid.fail(std::format("no tileset has the tile {}", gid_of(given)));

    object.tile = (given & ~max_gid) | (tileset->first_gid + id);
    if (object.size.x == 0) object.size.x = tileset->size_of(id).x;
    if (object.size.y == 0) object.size.y = tileset->size_of(id).y;
    const bool isometric = map_.content.orientation == MapOrientation::Isometric;
    object.anchor = notes_[*place].anchor.value_or(Vec2(isometric ? 0.5F : 0, 0));
    if (const TileInfo* const tile = tileset->info(id)) {
        spend(gid, tile->class_name.size() + weight_of(tile->properties));
        if (object.class_name.empty()) object.class_name = tile->class_name;
        object.properties.insert(tile->properties.begin(), tile->properties.end());
    }
}

void Reader::add_object(Node node, const MapLayer& layer) {
    const Sources sources = sources_of(node);
    TiledMap::Object made = read_object(sources, map_.content);
    made.object.layer = static_cast<std::uint32_t>(map_.content.layers.size());
    made.transform.position += Vec3(layer.offset, 0);
    if (made.object.shape == ObjectShape::Tile) give_tile(first_given(sources, "gid"), made.object);
    map_.objects.push_back(std::move(made));
}

} // namespace orrery::tiles
