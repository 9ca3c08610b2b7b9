#include "reader.hpp"

#include <orrery/assets/image.hpp>

namespace orrery::tiles {
namespace {

int pixels(Node node, int absent = 0) {
    if (node.real() > max_image_side) node.expected("at most the limit of an image's side, 16,384");
    return static_cast<int>(node.integer(0, max_image_side, absent));
}

std::optional<Vec2> read_anchor(Node alignment) {
    const std::size_t place = alignment.one_of({"unspecified", "bottomleft", "bottom", "bottomright", "left", "center",
                                                "right", "topleft", "top", "topright"});
    if (place == 0) return {};
    const std::size_t column = (place - 1) % 3, row = (place - 1) / 3;
    return Vec2(column, row) / 2.F;
}

/// A list of things with an `id`, or an object whose keys are the ids, as JSON had them before Tiled 1.2.
std::map<std::uint32_t, Node> by_id(Node tiles) {
    std::map<std::uint32_t, Node> given;
    const auto add = [&](Node id, Node tile) {
        const auto number = static_cast<std::uint32_t>(id.integer(0, max_gid));
        if (!given.emplace(number, tile).second) tile.fail(std::format("the tile {} is described twice", number));
    };
    if (!tiles.value().is_object()) {
        for (const Node tile : tiles.items()) add(tile.need("id"), tile);
        return given;
    }
    for (const auto& [key, tile] : tiles.value().members()) {
        reflect::Value id = key;
        id.set_origin(tile.origin());
        add(tiles.child(id, "tiles"), tiles.child(tile, key));
    }
    return given;
}

std::vector<TileFrame> read_frames(Node tile, const Tileset& tileset) {
    std::vector<TileFrame> frames;
    for (const Node frame : tile["animation"].items()) {
        const auto shown = static_cast<std::uint32_t>(frame.need("tileid").integer(0, max_gid));
        if (!tileset.has(shown)) frame["tileid"].fail(std::format("the tileset has no tile {}", shown));
        frames.push_back({shown, static_cast<float>(frame.need("duration").integer(0, INT_MAX)) / 1000});
    }
    return frames;
}

} // namespace

std::string Reader::read_image_name(Node owner) {
    if (owner["image"].text().empty()) return {};
    Link link = follow(owner["image"], "image");
    map_.images[link.name] = link.file.string();
    return std::move(link.name);
}

// Old files do not state it. It is 0 if the image cannot tell either.
glm::ivec2 Reader::read_image_size(Node owner, const std::string& name) {
    const glm::ivec2 stated(pixels(owner["imagewidth"]), pixels(owner["imageheight"]));
    if (stated.x > 0 && stated.y > 0) return stated;
    const std::string& file = map_.images[name];
    const auto [size, is_new] = image_sizes_.try_emplace(file, 0);
    if (is_new && !file.empty())
        if (const auto image = read_image(file)) size->second = {image->width, image->height};
    return size->second;
}

TileInfo Reader::read_tile(Node node, std::uint32_t id, Node tileset_node, const Tileset& tileset) {
    TileInfo tile{.id = id, .class_name = std::string(class_of(node)), .texture_id = read_image_name(node)};
    read_properties(node["properties"], tile.properties);
    Vec2 size(tileset.tile_width, tileset.tile_height);
    if (!tile.texture_id.empty()) {
        const glm::ivec2 whole = read_image_size(node, tile.texture_id);
        const Vec4 rect(pixels(node["x"]), pixels(node["y"]), pixels(node["width"], whole.x),
                        pixels(node["height"], whole.y));
        if (rect.z > 0 && rect.w > 0) {
            tile.rect = rect;
            size = {rect.z, rect.w};
        }
    }

    // The shapes are the objects of a map of one cell, whose grid the tileset gives.
    Tilemap grid;
    Vec2 origin(0, size.y);
    if (const Node own = tileset_node["grid"]; own["orientation"].text() == "isometric") {
        grid.orientation = MapOrientation::Isometric;
        grid.tile_size = {own.need("width").integer(1, INT_MAX), own.need("height").integer(1, INT_MAX)};
        origin = {grid.tile_size.x / 2, grid.tile_size.y};
    }
    for (const Node given : node["objectgroup"]["objects"].items()) {
        auto [name, place, object] = read_object(sources_of(given), grid);
        std::vector<Vec2> points = object.outline();
        for (Vec2& point : points) point = origin + Vec2(place.position + place.rotation * Vec3(point, 0));
        tile.shapes.push_back(
            {object.shape, std::move(points), std::move(object.class_name), std::move(object.properties)});
    }
    return tile;
}

void Reader::read_tileset(Node node, Tileset& tileset) {
    tileset.name = node["name"].text();
    tileset.texture_id = read_image_name(node);
    const auto side = [&](std::string_view key) {
        // A collection's tiles have their own sizes.
        if (tileset.texture_id.empty()) return std::max(pixels(node[key]), 1);
        if (pixels(node.need(key)) == 0) node[key].expected("a size above 0");
        return pixels(node[key]);
    };
    tileset.tile_width = side("tilewidth");
    tileset.tile_height = side("tileheight");
    tileset.margin = pixels(node["margin"]);
    tileset.spacing = pixels(node["spacing"]);
    tileset.offset = read_offset(node["tileoffset"], "x", "y");
    tileset.render_size =
        node["tilerendersize"].one_of({"tile", "grid"}) == 0 ? Tileset::RenderSize::Tile : Tileset::RenderSize::Grid;
    tileset.keep_aspect = node["fillmode"].one_of({"stretch", "preserve-aspect-fit"}) == 1;
    tileset.transparent_color = node["transparentcolor"].color();
    notes_.back().anchor = read_anchor(node["objectalignment"]);
    read_properties(node["properties"], tileset.properties);

    if (tileset.texture_id.empty()) {
        tileset.tile_count = 0;
    } else {
        const glm::ivec2 fit = tileset.fit(read_image_size(node, tileset.texture_id));
        tileset.columns = static_cast<int>(node["columns"].integer(0, max_image_side, fit.x));
        const std::int64_t count = node["tilecount"].integer(0, max_gid, std::min<int>(fit.x * fit.y, max_gid));
        if (count > 0) tileset.tile_count = count;
    }

    const std::map<std::uint32_t, Node> given = by_id(node["tiles"]);
    std::map<std::uint32_t, TileInfo> tiles;
    for (const auto& [id, tile] : given) tiles.emplace(id, read_tile(tile, id, node, tileset));
    for (const auto& [id, properties] : by_id(node["tileproperties"])) // as JSON had them before Tiled 1.2
        read_properties(properties, tiles.try_emplace(id, TileInfo{.id = id}).first->second.properties);
    tileset.tiles.append_range(tiles | std::views::values | std::views::as_rvalue);
    for (const auto& [id, tile] : given)
        if (!tile["animation"].items().empty()) tileset.animations.push_back({id, read_frames(tile, tileset)});
}

void Reader::add_tileset(Node reference, std::uint32_t first_gid) {
    Tileset tileset{.first_gid = first_gid};
    notes_.emplace_back();
    if (!reference["source"]) {
        read_tileset(reference, tileset);
    } else if (const Link link = follow(reference["source"], "tileset"); link.file.empty()) {
        // All its tiles show the placeholder.
        tileset.texture_id = link.name;
        tileset.render_size = Tileset::RenderSize::Grid;
        map_.images[link.name] = {};
        notes_.back().file = link.shown;
    } else {
        const Document document = Document::open(link.shown, "tileset");
        spend(reference, document.bytes);
        notes_.back().file = link.file;
        if (!Node(document)["tiles"]) Node(document).need("tilewidth");
        read_tileset(Node(document), tileset);
    }
    map_.content.tilesets.push_back(std::move(tileset));
}

} // namespace orrery::tiles
