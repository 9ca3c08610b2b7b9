#include "reader.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/written_path.hpp>
#include <orrery/tiles/map_facts.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace tiles {
namespace {

namespace fs = std::filesystem;

// Finding a warning's line takes a pass over the file.
constexpr int max_warnings = 100;

std::expected<TiledMap, Diagnostic> read_map(const fs::path& file, Reader::Purpose purpose, Diagnostics& warnings) {
    try {
        return Reader(purpose, warnings).read(file);
    } catch (Refusal& refusal) {
        return std::unexpected(std::move(refusal.diagnostic));
    }
}

} // namespace

TiledMap Reader::read(const fs::path& file) {
    const Document document = Document::open(file, "map");
    const Node root(document);
    folder_ = file.parent_path();
    if (!root["layers"]) root.fail(R"(expected a Tiled map, which has "layers")");
    read_grid(root);
    map_.class_name = root["class"].text();
    map_.background_color = root["backgroundcolor"].color();
    read_properties(root["properties"], map_.content.properties);

    std::set<std::int64_t> firsts;
    for (const Node tileset : root["tilesets"].items()) {
        const std::int64_t first = tileset.need("firstgid").integer(1, max_gid);
        if (!firsts.insert(first).second)
            tileset["firstgid"].fail(std::format("another tileset starts at {} too", first));
        add_tileset(tileset, static_cast<std::uint32_t>(first));
    }
    listed_ = map_.content.tilesets;
    known_ = KnownTiles(listed_);
    read_layers(root, {});
    return std::move(map_);
}

void Reader::read_grid(Node map) {
    Tilemap& grid = map_.content;
    grid.orientation =
        MapOrientation(map["orientation"].one_of({"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    grid.render_order = RenderOrder(map["renderorder"].one_of({"right-down", "right-up", "left-down", "left-up"}));
    map_.infinite = map["infinite"].flag();
    map_.width = static_cast<int>(map["width"].integer(0, INT_MAX));
    map_.height = static_cast<int>(map["height"].integer(0, INT_MAX));
    if (!map_.infinite && std::uint64_t{1} * map_.width * map_.height > max_map_cells)
        map["width"].fail(too_many_cells);
    grid.tile_size = {map.need("tilewidth").integer(1, INT_MAX), map.need("tileheight").integer(1, INT_MAX)};
    grid.hex_side = static_cast<float>(map["hexsidelength"].integer(0, INT_MAX));
    grid.stagger_axis = map["staggeraxis"].one_of({"y", "x"}) == 0 ? StaggerAxis::Y : StaggerAxis::X;
    grid.stagger_index = StaggerIndex(map["staggerindex"].one_of({"odd", "even"}));
    grid.skew = read_offset(map, "skewx", "skewy");
    // Tiled's pixels start at the left corner of an isometric map, and the entity is at its top.
    if (grid.orientation == MapOrientation::Isometric)
        canvas_origin_.x = -static_cast<float>(map_.height) * grid.tile_size.x / 2;
    grid.parallax_origin = canvas_origin_ + read_offset(map, "parallaxoriginx", "parallaxoriginy");
}

// A group's hold for all that is in it.
void Reader::read_settings(Node node, MapLayer& layer) {
    for (const auto& [name, value] : layer.properties) {
        try {
            const Node given = node.child(value, name);
            if (name == "collision" && (value.is_bool() || value == "true" || value == "false"))
                layer.collision = given.flag();
            if (name == "y_sort") layer.y_sort = given.flag();
            if (name == "z_order") layer.z_order += static_cast<int>(given.integer(-1'000'000, 1'000'000));
        } catch (Refusal& refusal) {
            // Tiled allows any value, and the map's author may have meant something else by the name.
            warn(node.child(value, name), std::move(refusal.diagnostic.message));
        }
    }
}

MapLayer Reader::read_layer(Node node, const MapLayer& group) {
    MapLayer layer{.name = std::string(node["name"].text()),
                   .group = group.group,
                   .class_name = std::string(node["class"].text()),
                   .visible = node["visible"].flag(true) && group.visible,
                   .collision = group.collision,
                   .z_order = group.z_order,
                   .y_sort = group.y_sort,
                   .opacity = group.opacity * static_cast<float>(std::clamp(node["opacity"].real(1), 0.0, 1.0)),
                   .offset = group.offset + read_offset(node, "offsetx", "offsety"),
                   .parallax = group.parallax * Vec2(node["parallaxx"].real(1), node["parallaxy"].real(1)),
                   .blend_mode = group.blend_mode};
    spend(node, group.group.size());
    layer.parallax = glm::clamp(layer.parallax, -1e12F, 1e12F);
    const Color tint = node["tintcolor"].color().value_or(Color()), outer = group.color;
    layer.color = {tint.r * outer.r, tint.g * outer.g, tint.b * outer.b, tint.a * outer.a};

    if (const std::string_view mode = node["mode"].text(); mode == "add")
        layer.blend_mode = BlendMode::Additive;
    else if (mode == "multiply")
        layer.blend_mode = BlendMode::Multiply;
    else if (mode == "screen")
        layer.blend_mode = BlendMode::Screen;
    else if (!mode.empty() && mode != "normal")
        warn(node["mode"], std::format("the blend mode {} is drawn as normal", reflect::quote(mode)));
    read_properties(node["properties"], layer.properties);
    read_settings(node, layer);
    return layer;
}

void Reader::read_layers(Node parent, const MapLayer& group) {
    for (const Node node : parent["layers"].items()) {
        const std::size_t kind = node.need("type").one_of({"tilelayer", "objectgroup", "imagelayer", "group"});
        MapLayer layer = read_layer(node, group);
        if (kind == 3) {
            layer.group.append(layer.group.empty() ? "" : "/").append(layer.name);
            read_layers(node, layer);
            continue;
        }
        layer.kind = MapLayer::Kind(kind);
        if (layer.kind == MapLayer::Kind::Tiles) {
            read_cells(node, layer);
        } else if (layer.kind == MapLayer::Kind::Objects) {
            layer.top_down = node["draworder"].one_of({"topdown", "index"}) == 0;
            for (const Node object : node["objects"].items()) add_object(object, layer);
        } else {
            layer.texture_id = read_image_name(node);
            layer.transparent_color = node["transparentcolor"].color();
            layer.repeat_x = node["repeatx"].flag();
            layer.repeat_y = node["repeaty"].flag();
            // Old versions placed an image by x and y.
            layer.offset += canvas_origin_ + (node["offsetx"] ? Vec2(0) : read_offset(node, "x", "y"));
        }
        map_.content.layers.push_back(std::move(layer));
    }
}

fs::path Reader::from_map(Node path) const {
    fs::path given = portable_path(path.text());
    if (given.is_absolute()) return given;
    return (path.document().file.parent_path().lexically_relative(folder_) / given).lexically_normal();
}

Reader::Link Reader::follow(Node path, std::string_view kind) {
    const std::string given = portable_path(path.text());
    const fs::path file = path.document().file.parent_path() / given;
    const auto [place, is_new] = links_.try_emplace(file.string());
    Link& link = place->second;
    if (!is_new) return link;

    link = {.name = from_map(path).generic_string(), .shown = file};
    std::error_code ignored;
    if (!given.contains('\0') && fs::is_regular_file(file, ignored)) link.file = fs::canonical(file, ignored);
    if (!link.file.empty()) return link;
    std::string message = std::format("there is no {} {}{}", kind, reflect::quote(path.text()),
                                      near_miss(path.document().file.parent_path(), path.text()));
    if (purpose_ == Purpose::Play)
        warn(path, std::move(message));
    else if (kind != "image")
        path.fail(std::move(message));
    return link;
}

void Reader::warn(Node at, std::string message) {
    if (++warned_ > max_warnings) return;
    if (warned_ == max_warnings) message += "; further warnings are left out";
    warnings_.emplace_back(at.problem(std::move(message))).severity = Severity::Warning;
}

void Reader::spend(Node at, std::size_t bytes) {
    spent_ += bytes;
    if (spent_ > max_file_size) at.fail("with its tilesets and templates, the map is larger than the limit of 1 GiB");
}

} // namespace tiles

std::expected<TiledMap, Diagnostic> TiledMap::read(const std::filesystem::path& file, Diagnostics& warnings) {
    return tiles::read_map(file, tiles::Reader::Purpose::Play, warnings);
}

std::expected<reflect::Value, Diagnostic> map_facts(const std::filesystem::path& file, Diagnostics& warnings) {
    return tiles::read_map(file, tiles::Reader::Purpose::Inspect, warnings).transform([](const TiledMap& map) {
        using reflect::Value;
        constexpr const char* orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
        std::uint64_t count = 0;
        for (const MapLayer& layer : map.content.layers) count += layer.cells.count();
        return Value(Value::Members{{"orientation", orientations[std::to_underlying(map.content.orientation)]},
                                    {"width", map.width},
                                    {"height", map.height},
                                    {"infinite", map.infinite},
                                    {"tile_size", Value::List{map.content.tile_size.x, map.content.tile_size.y}},
                                    {"tilesets", map.content.tilesets.size()},
                                    {"layers", map.content.layers.size()},
                                    {"tiles", count},
                                    {"objects", map.objects.size()}});
    });
}

} // namespace orrery
