#include "harness/samples.hpp"

#include "harness/checks.hpp"

#include <orrery/scene/json.hpp>
#include <orrery/scene/load.hpp>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace orrery::fuzz {

namespace fs = std::filesystem;

namespace {

using reflect::Value;

bool mentions(const Value& value, const Value& name) {
    if (value.is_list()) return std::ranges::any_of(value.items(), [&](const Value& v) { return mentions(v, name); });
    if (!value.is_object()) return value.is_string() && value == name;
    return std::ranges::any_of(value.members(), [&](const auto& member) { return mentions(member.value, name); });
}

Value::List entities_in(const fs::path& scene) {
    Diagnostics ignored;
    return JsonDocument::parse(sample(scene), "").value().read(ignored)["entities"].items();
}

/// With those of `all` that they name.
std::string scene_of(Value::List entities, const Value::List& all) {
    for (std::size_t i = 0; i < entities.size(); ++i)
        for (const Value& other : all)
            if (mentions(entities[i], other["name"]) && !std::ranges::contains(entities, other))
                entities.push_back(other);
    return to_json(Value::Members{{"version", newest_scene_version}, {"entities", std::move(entities)}}, 2);
}

} // namespace

fs::path source_folder() {
    return ORRERY_SOURCE;
}

std::string sample(const fs::path& file) {
    const std::ifstream stream(source_folder() / file, std::ios::binary);
    require(stream.is_open(), "the file can be read", file.string());
    std::ostringstream content;
    content << stream.rdbuf();
    return std::move(content).str();
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view ending) {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(source_folder() / folder, ignored))
        if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

std::vector<std::string> small_scenes() {
    std::vector<std::string> scenes;
    std::set<std::set<std::string>> seen;
    for (const char* const folder : {"engine/builtins/tests", "examples/gallery", "examples/playground"}) {
        for (const fs::path& file : files_in(folder, ".scene")) {
            const Value::List all = entities_in(file);
            for (const Value& entity : all) {
                std::set<std::string> keys;
                if (entity["components"].is_object())
                    for (const reflect::Member& member : entity["components"].members()) keys.insert(member.key);
                if (seen.insert(std::move(keys)).second) scenes.push_back(scene_of(Value::List(1, entity), all));
            }
        }
    }
    return scenes;
}

std::vector<std::string> everything_in_parts() {
    const Value::List all = entities_in("engine/builtins/tests/everything.scene");
    std::vector<std::string> scenes;
    for (std::size_t first = 0; first < all.size(); first += 3) {
        const std::span part = std::span(all).subspan(first, std::min<std::size_t>(3, all.size() - first));
        scenes.push_back(scene_of({part.begin(), part.end()}, all));
    }
    return scenes;
}

std::string reactive_scene() {
    return sample("fuzz/seeds/reactive.scene");
}

std::string busy_input() {
    return sample("fuzz/seeds/busy.json");
}

} // namespace orrery::fuzz
