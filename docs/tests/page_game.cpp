#include "page_game.hpp"

namespace manual {
namespace {

std::string scene_for(const std::string& script) {
    return R"({"entities": [{"name": "Player"}, {"name": "Car", "components": {
        "transform": {"position": [10, 20]}, "tags": ["red"], "Fuel": {}, "script": {"source_path": ")" +
           script + "\"}}}]}";
}

} // namespace

std::vector<std::string> lay_out(const Page& page, const Desk& desk) {
    std::vector<std::string> runs;
    std::string latest_scene = "harbour";
    const auto add_scene = [&](const std::string& name, const std::string& text) {
        latest_scene = "harbour/" + name + ".scene";
        desk.write(latest_scene, text);
        runs.push_back(latest_scene);
    };
    for (const Block& block : page.blocks) {
        const std::string name = "line_" + block.place.substr(block.place.rfind(':') + 1);
        if (block.is_file()) desk.write("harbour/" + block.label, block.text);
        if (block.language == "lua" || block.language == "js") add_scene(block.label, scene_for(block.label));
        if (block.label == "scene") add_scene(name, block.text);
        if (block.label == "entities") add_scene(name, R"({"version": 2, "entities": [)" + block.text + "]}");
        if (block.label == "project") {
            desk.write("harbour/project.json", block.text);
            runs.emplace_back("harbour");
        }
        if (block.label == "input") {
            desk.write(name + ".json", block.text);
            runs.push_back(latest_scene);
            runs.back() += " --input " + name + ".json";
        }
    }
    return runs;
}

} // namespace manual
