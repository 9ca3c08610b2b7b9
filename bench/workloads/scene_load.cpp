// A scene file of 100,000 entities into a world, against only parsing it.
#include "workload.hpp"

#include <orrery/gameplay.hpp>
#include <orrery/scene.hpp>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <bit>
#include <format>
#include <memory>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t count = 100'000;

// Of each ten: a tagged mover with three children, three named props, two unnamed shots and a timer.
std::string entity_text(std::size_t i) {
    const auto number = [i](std::size_t step) { return static_cast<double>(i * step % 200'000) / 100 - 1000; };
    const std::string place = std::format(R"("position": [{:.2f}, {:.2f}])", number(7919), number(104'729));
    const std::string velocity = std::format(R"("velocity": {{"x": {:.2f}, "y": {:.2f}}})", number(31), number(57));
    const std::size_t kind = i % 10;
    if (kind == 0)
        return std::format(
            R"({{"name": "Ship {}", "components": {{"transform": {{{}, "rotation": {:.3f}}}, {}, "tags": ["ship", "team {}"]}}}})",
            i, place, number(13) / 400, velocity, i % 3);
    if (kind <= 3)
        return std::format(R"({{"name": "Turret {}", "parent": "Ship {}", "components": {{"transform": {{{}}}}}}})", i,
                           i - kind, place);
    if (kind <= 6)
        return std::format(R"({{"name": "Rock {}", "components": {{"transform": {{{}, "scale": [2, 1.5]}}}}}})", i,
                           place);
    if (kind <= 8)
        return std::format(R"({{"components": {{"transform": {{{}}}, {}, "lifetime": {{"remaining": 2.5}}}}}})", place,
                           velocity);
    return std::format(
        R"({{"name": "Beacon {}", "components": {{"transform": {{{}}}, "timer": {{"duration": 0.75, "repeat": true, "tag": "blink"}}}}}})",
        i, place);
}

struct SceneFile {
    SceneFile() {
        std::string text = "{\"version\": 2, \"name\": \"Belt\", \"entities\": [\n";
        for (std::size_t i = 0; i < count; ++i) text += "  " + entity_text(i) + (i + 1 < count ? ",\n" : "]}\n");
        write_file(path, text).value();
    }
    SceneFile(const SceneFile&) = delete;
    ~SceneFile() { unlink(path.c_str()); }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / std::format("orrery-bench-{}.scene", getpid());
};

/// What both sides read back of an entity.
struct Facts {
    std::string_view name, parent;
    float x, y, velocity_x, remaining, duration;
    std::size_t tags;

    std::uint64_t folded_into(std::uint64_t sum) const {
        for (const std::string_view text : {name, parent}) sum = sum * 31 + std::hash<std::string_view>()(text);
        for (const float number : {x, y, velocity_x, remaining, duration})
            sum = sum * 31 + std::bit_cast<std::uint32_t>(number);
        return sum * 31 + tags;
    }
};

Sample load(const SceneFile& file) {
    App app;
    app.import(gameplay);
    LoadResult loaded;
    const double time = time_each(count, [&] { loaded = load_scene(app, file.path); });

    const World& world = app.world();
    std::uint64_t sum = 0;
    for (const Entity entity : loaded.entities) {
        const auto field = [&]<class T>(float T::* member) {
            return world.has<T>(entity) ? world.get<T>(entity).*member : 0;
        };
        const Vec3 position = world.get<Transform>(entity).position;
        const Tags* tags = world.try_get<Tags>(entity);
        sum = Facts{world.name(entity),
                    world.name(world.parent(entity)),
                    position.x,
                    position.y,
                    field(&Velocity::x),
                    field(&Lifetime::remaining),
                    field(&Timer::duration),
                    tags ? tags->values.size() : 0}
                  .folded_into(sum);
    }
    return {time, sum};
}

Sample parse(const SceneFile& file) {
    using nlohmann::json;
    json root;
    const double time = time_each(count, [&] { root = json::parse(read_file(file.path).value()); });

    std::uint64_t sum = 0;
    for (const json& entity : root.at("entities")) {
        const json& components = entity.at("components");
        const auto field = [&](const char* key, const char* name) {
            return components.contains(key) ? components[key].at(name).get<float>() : 0;
        };
        const json& position = components.at("transform").at("position");
        sum = Facts{entity.value("name", ""),   entity.value("parent", ""),
                    position[0].get<float>(),   position[1].get<float>(),
                    field("velocity", "x"),     field("lifetime", "remaining"),
                    field("timer", "duration"), components.contains("tags") ? components["tags"].size() : 0}
                  .folded_into(sum);
    }
    return {time, sum};
}

} // namespace

void add_scene_load(Workloads& all) {
    all.push_back({"scene_load", "ns an entity", "nlohmann_json, parsing only", 1, [] {
                       const auto file = std::make_shared<SceneFile>();
                       // Apart, or each side would pay for tidying the small blocks that the other has freed.
                       return Sides{[file] { return isolated([&] { return load(*file); }); },
                                    [file] { return isolated([&] { return parse(*file); }); }};
                   }});
}

} // namespace bench
