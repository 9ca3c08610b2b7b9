// A scene with two prefabs, an effect and an atlas. One that loads is saved, played, dumped and put in a snapshot.
#include "harness/bundle.hpp"
#include "harness/checks.hpp"
#include "harness/game.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/text_mutator.hpp"
#include "targets/target.hpp"

#include <orrery/scene/project.hpp>

namespace orrery::fuzz {
namespace {

constexpr std::string_view scene_files[] = {"main.scene", "a.prefab", "b.prefab", "a.particle", "assets/art/a.atlas"};

bool run_scene(Standby& standby, std::string_view input) {
    write_bundle(input, scene_files);
    Game* const game = standby.attempt([](App& app) {
        const LoadResult result = load_game(app, sandbox() / scene_files[0]);
        require_clear(result.diagnostics, Precision::Line);
        return static_cast<bool>(result);
    });
    if (!game) return false;
    game->is_spent = split_bundle(input).size() > 3; // it would keep the effect and the atlas
    game->check_saved_scene();
    game->play(2);
    game->check_dump();
    game->check_snapshot();
    return true;
}

} // namespace

Target scene_target() {
    std::vector<std::string> seeds = small_scenes();
    seeds.push_back(sample("examples/harbour/main.scene"));
    for (const auto& file : files_in("fuzz/seeds", ".scene")) seeds.push_back(sample(file));
    seeds.push_back(join_bundle({{sample("fuzz/seeds/scene/copies.scene"), sample("fuzz/seeds/scene/variant.prefab"),
                                  sample("examples/playground/prefabs/spoke.prefab")}}));
    for (const char* const atlas : {"things.atlas", "walkers.atlas"})
        seeds.push_back(join_bundle(
            {{sample("fuzz/seeds/scene/assets.scene"), "", "", sample("examples/gallery/assets/effects/fire.particle"),
              sample(std::string("examples/gallery/assets/art/") + atlas)}}));

    TextMutator mutator(seeds);
    const Game game;
    for (const ComponentEntry& entry : game.app.catalog().components())
        if (entry.visibility == Visibility::Public)
            mutator.learn("components", reflect::Value::Members{{entry.key, mutator.learn(entry.key, *entry.type)}});

    const auto standby = std::make_shared<Standby>(sample("fuzz/seeds/cameras.scene"));
    return {std::move(seeds), std::move(mutator), [standby](auto input) { return run_scene(*standby, input); }};
}

} // namespace orrery::fuzz
