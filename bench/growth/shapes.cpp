// Files are written as streams: a child's peak of memory counts from that of the process that starts it.
#include "shapes.hpp"

#include <orrery/assets/image.hpp>

#include <cmath>
#include <format>
#include <fstream>
#include <functional>

namespace growth {
namespace {

using Folder = const std::filesystem::path&;
using std::format;
using Item = std::function<std::string(int)>;

void write_list(Folder file, std::string_view before, int count, const Item& item, std::string_view after,
                std::string_view between = ",\n") {
    std::ofstream out(file, std::ios::binary);
    out << before;
    for (int i = 0; i < count; ++i) out << (i == 0 ? "" : between) << item(i);
    if (!(out << after).flush()) throw std::runtime_error("cannot write " + file.string());
}

void write_text(Folder file, std::string_view text) {
    write_list(file, text, 0, {}, "");
}

void write_image(Folder file) {
    write_text(file, orrery::encode_png({.width = 16, .height = 16, .pixels = std::vector<std::uint8_t>(1024, 255)}));
}

/// Entity `i` is called Ei, and stands on a square grid.
std::string entity(int i, int count, double pitch, std::string_view components, std::string_view keys = "") {
    const int side = static_cast<int>(std::sqrt(count)) + 1, column = i % side, row = i / side;
    return format(R"({{"name": "E{}", {}"components": {{"transform": {{"position": [{}, {}]}}, {}}}}})", i, keys,
                  column * pitch, row * pitch, components);
}

void write_entities(Folder folder, int count, const Item& item) {
    write_list(folder / "main.scene", R"({"entities": [)", count, item, "]}");
}

void write_each(Folder folder, int count, const Item& components, double pitch = 40) {
    write_entities(folder, count, [&](int i) { return entity(i, count, pitch, components(i)); });
}

void write_alike(Folder folder, int count, const std::string& components, double pitch = 40) {
    write_each(folder, count, [&](int) { return components; }, pitch);
}

constexpr const char* moving = R"("velocity": {"x": 1})";

void flat(Folder folder, int count) {
    write_alike(folder, count, moving);
}

void write_tree(Folder folder, int count, int (*parent)(int)) {
    write_entities(folder, count, [&](int i) {
        return entity(i, count, 0, moving, i == 0 ? "" : format(R"("parent": "E{}", )", parent(i)));
    });
}

void deep(Folder folder, int count) {
    write_tree(folder, count, [](int i) { return i - 1; });
}

void wide(Folder folder, int count) {
    write_tree(folder, count, [](int) { return 0; });
}

/// Each is the child of the next, and has something to draw.
void deep_sprites(Folder folder, int count) {
    write_entities(folder, count, [&](int i) {
        return entity(i, count, 0, R"("velocity": {"x": 1}, "sprite": {})",
                      i + 1 == count ? "" : format(R"("parent": "E{}", )", i + 1));
    });
}

void references(Folder folder, int count) {
    write_each(folder, count,
               [&](int i) { return format(R"("follow_target": {{"target": "E{}"}})", (i + 1) % count); });
}

/// Each follows another by a tag of its own.
void tags(Folder folder, int count) {
    write_each(folder, count, [&](int i) {
        return format(R"("tags": ["t{}"], "follow_target": {{"tag": "t{}"}})", i, (i + 1) % count);
    });
}

void same_name(Folder folder, int count) {
    write_text(folder / "seek.lua", R"(function init(entity) Entity.find_by_name("Bee") end)");
    write_entities(folder, count,
                   [](int) { return R"({"name": "Bee", "components": {"script": {"source_path": "seek.lua"}}})"; });
}

/// One copy of a large prefab, with an override for each child.
void overrides(Folder folder, int count) {
    const Item child = [&](int i) { return entity(i, count, 40, moving); };
    write_list(folder / "town.prefab", R"({"children": [)", count, child, "]}");
    write_list(
        folder / "main.scene",
        R"({"entities": [{"components": {"prefab_instance": {"prefab_id": "town.prefab", "overrides": {)", count,
        [](int i) { return format(R"("E{}.velocity.x": 5)", i); }, "}}}}]}");
}

void prefabs(Folder folder, int count) {
    write_text(folder / "boat.prefab", R"({"name": "Boat", "components": {"transform": {}, "velocity": {}},
        "children": [{"name": "Flag", "components": {"transform": {}, "follow_target": {"target": "Boat"}}}]})");
    write_alike(folder, count, R"("prefab_instance": {"prefab_id": "boat.prefab", "overrides": {"velocity.x": 5}})");
}

void lua(Folder folder, int count) {
    write_text(folder / "walk.lua", R"(local x = 0
        function init(entity) Entity.find_by_name(Entity.get_name(entity)) end
        function update(entity, dt) x = x + dt; Transform.set_position(entity, x, 0) end)");
    write_alike(folder, count, R"("script": {"source_path": "walk.lua"})");
}

void javascript(Folder folder, int count) {
    write_text(folder / "walk.js", R"(let x = 0;
        function init(entity) { Entity.find_by_name(Entity.get_name(entity)); }
        function update(entity, dt) { x += dt; Transform.set_position(entity, x, 0); })");
    write_alike(folder, count, R"("script": {"source_path": "walk.js"})");
}

/// Each entity has its own mix of twelve, so that the tables grow in number too.
void custom(Folder folder, int count) {
    const Item definition = [](int i) {
        return format(R"({{"name": "C{}", "fields": [{{"name": "litres", "field_type": "Float"}}]}})", i);
    };
    write_list(folder / "project.json", R"({"component_definitions": [)", 12, definition, "]}");
    write_each(folder, count, [](int i) {
        std::string components = moving;
        for (int bit = 0; bit < 12; ++bit)
            if (i / 32 >> bit & 1) components += format(R"(, "C{}": {{"litres": {}}})", bit, i);
        return components;
    });
}

void sprites(Folder folder, int count) {
    write_alike(folder, count, format(R"({}, "sprite": {{"size": [8, 8], "y_sort": true}})", moving), 1);
}

void texts(Folder folder, int count) {
    write_each(folder, count, [](int i) { return format(R"("text": {{"text": "Number {}"}})", i); }, 1);
}

void ui(Folder folder, int count) {
    write_entities(folder, count, [&](int i) {
        return entity(i, count, 0, R"("ui_element": {"size": [40, 20]}, "ui_button": {"label": "Go"})",
                      i == 0 ? "" : format(R"("parent": "E{}", )", i / 8));
    });
}

void meshes(Folder folder, int count) {
    write_alike(folder, count, format(R"({}, "mesh_3d": {{"shape": "box"}})", moving), 2);
}

void bodies_2d(Folder folder, int count) {
    write_alike(folder, count, R"("rigid_body": {}, "collider": {"shape": {"Circle": {"radius": 8}}})");
}

void bodies_3d(Folder folder, int count) {
    write_alike(folder, count, R"("rigid_body_3d": {}, "collider_3d": {})", 2);
}

void joints(Folder folder, int count) {
    write_each(folder, count, [](int i) {
        return R"("rigid_body": {}, "collider": {"shape": {"Circle": {"radius": 8}}})" +
               (i % 8 == 0 ? ""
                           : format(R"(, "joint": {{"target_entity": "E{}", "joint_type": {}}})", i - 1,
                                    R"({"Rope": {"max_distance": 100000}})"));
    });
}

void lights(Folder folder, int count) {
    constexpr const char* kinds[] = {R"("point_light": {})", R"("light_occluder": {})",
                                     R"("light_3d": {"type": "point"})"};
    write_each(folder, count, [&](int i) { return format("{}, {}", moving, kinds[i % 3]); });
}

void emitters(Folder folder, int count) {
    write_alike(folder, count, R"("particle_emitter": {})");
}

void write_map(Folder folder, const std::string& before, int count, const Item& item, std::string_view after) {
    write_image(folder / "tile.png");
    write_list(folder / "level.tmx",
               R"(<map width="16" height="16" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="tile.png" width="16" height="16"/></tileset>)" +
                   before,
               count, item, format("{}</map>", after), "\n");
    write_alike(folder, 1, R"("tilemap": {"source": "level.tmx"}, "tilemap_collider": {})");
}

void map_cells(Folder folder, int count) {
    constexpr int width = 1000;
    const int height = std::max(count / width, 1);
    const Item row = [&](int y) {
        std::string cells;
        for (int x = 0; x < width; ++x) cells += (x / 7 + y / 5) % 3 == 0 ? "0," : "1,";
        return cells;
    };
    write_map(folder,
              format(R"(<layer width="{}" height="{}"><properties><property name="collision" type="bool" value="true"/>
                  </properties><data encoding="csv">)",
                     width, height),
              height, row, "</data></layer>");
}

void map_objects(Folder folder, int count) {
    const Item object = [](int i) {
        return format(R"(<object id="{}" name="O{}" gid="1" x="{}" y="{}" width="16" height="16"/>)", i + 1, i,
                      i % 100 * 16, i / 100 * 16);
    };
    write_map(folder, "<objectgroup>", count, object, "</objectgroup>");
}

void map_layers(Folder folder, int count) {
    const Item layer = [](int i) {
        return format(R"(<layer name="L{}" width="2" height="2"><data encoding="csv">1,0,0,1</data></layer>)", i);
    };
    write_map(folder, "", count, layer, "");
}

void images(Folder folder, int count) {
    write_each(
        folder, count,
        [&](int i) {
            write_image(folder / format("{}.png", i));
            return format(R"("sprite": {{"texture_id": "{}.png"}})", i);
        },
        1);
}

void script_files(Folder folder, int count) {
    write_each(folder, count, [&](int i) {
        write_text(folder / format("{}.lua", i), format("function update(e) Transform.set_rotation(e, {}) end", i));
        return format(R"("script": {{"source_path": "{}.lua"}})", i);
    });
}

void prefab_files(Folder folder, int count) {
    write_each(folder, count, [&](int i) {
        write_text(folder / format("{}.prefab", i), format(R"({{"components": {{"velocity": {{"x": {}}}}}}})", i));
        return format(R"("prefab_instance": {{"prefab_id": "{}.prefab"}})", i);
    });
}

/// No two are alike, so that none is left out as a repeat.
void warnings(Folder folder, int count) {
    write_each(folder, count, [](int i) {
        return format(R"("sprite": {{"texture_id": "absent{0}.png", "field{0}": 1}}, "unknown{0}": {{}})", i);
    });
}

void input(Folder folder, int count) {
    flat(folder, 10);
    const Item entry = [](int i) {
        return format(R"({{"frame": {}, "{}": ["W"], "mouse": [1, 0]}})", i + 1, i % 2 == 0 ? "down" : "up");
    };
    write_list(folder / "input.json", "[", count, entry, "]");
}

constexpr Shape all[] = {
    {"flat", 10'000, flat},
    {"deep", 10'000, deep},
    {"deep_sprites", 5'000, deep_sprites},
    {"wide", 10'000, wide},
    {"references", 10'000, references},
    {"tags", 5'000, tags},
    {"same_name", 5'000, same_name},
    {"prefabs", 5'000, prefabs},
    {"overrides", 5'000, overrides},
    {"lua", 5'000, lua},
    {"javascript", 5'000, javascript},
    {"custom", 5'000, custom},
    {"sprites", 5'000, sprites},
    {"texts", 5'000, texts},
    {"ui", 5'000, ui},
    {"meshes", 5'000, meshes},
    {"bodies_2d", 2'000, bodies_2d},
    {"bodies_3d", 2'000, bodies_3d},
    {"joints", 2'000, joints},
    {"lights", 5'000, lights},
    {"emitters", 2'000, emitters},
    {"map_cells", 200'000, map_cells},
    {"map_objects", 5'000, map_objects},
    {"map_layers", 2'000, map_layers},
    {"images", 1'000, images},
    {"script_files", 1'000, script_files},
    {"prefab_files", 1'000, prefab_files},
    {"warnings", 2'000, warnings},
    {"input", 2'000, input},
};

} // namespace

std::span<const Shape> shapes() {
    return all;
}

} // namespace growth
