// A map with a tileset and two templates, each in XML or JSON. One that is accepted is drawn, collided with and saved.
#include "harness/bundle.hpp"
#include "harness/checks.hpp"
#include "harness/game.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/text_mutator.hpp"
#include "mutation/tile_data.hpp"
#include "targets/target.hpp"

#include <orrery/scene/json.hpp>
#include <orrery/tiles/tiled_map.hpp>

namespace orrery::fuzz {
namespace {

// The reader tells the syntax by the content.
constexpr std::string_view tiled_files[] = {"assets/maps/map.tmx", "assets/maps/ground.tsx", "assets/maps/a.tx",
                                            "assets/maps/b.tx"};

bool run_tiled(const std::string& scene, std::string_view input) {
    write_bundle(input, tiled_files);
    Diagnostics problems;
    const auto map = TiledMap::read(sandbox() / tiled_files[0], problems);
    require_no_errors(problems, "a map has at most one error");
    if (!map) problems.push_back(map.error());
    require_clear(problems, Precision::Line);
    if (!map) return false;

    Game game(scene);
    require(game.world.size() > map->objects.size(), "a map's objects are spawned");
    game.play(2);
    game.check_saved_scene();
    game.check_snapshot();
    return true;
}

} // namespace

Target tiled_target() {
    std::vector<std::string> seeds{join_bundle(
        {{sample("examples/gallery/assets/maps/village.tmx"), sample("examples/gallery/assets/maps/ground.tsx")}})};
    for (const std::string syntax : {"xml", "json"}) {
        std::vector<std::string> files;
        for (const char* const name : {"map.", "tileset.", "template.", "variant."})
            files.push_back(sample("fuzz/seeds/tiled/" + (name + syntax)));
        const std::string seed = join_bundle(files), square = "orthogonal";
        for (const char* const orientation : {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})
            seeds.push_back(std::string(seed).replace(seed.find(square), square.size(), orientation));
    }
    TextMutator mutator(seeds);
    mutator.specialist = encode_cells_anew;
    Diagnostics ignored;
    const reflect::Value words = JsonDocument::parse(sample("fuzz/seeds/tiled/words.json"), "").value().read(ignored);
    for (const auto& [key, values] : words.members())
        for (const reflect::Value& value : values.items()) mutator.learn(key, value);
    return {std::move(seeds), std::move(mutator), std::bind_front(run_tiled, sample("fuzz/seeds/tiled/map.scene"))};
}

} // namespace orrery::fuzz
