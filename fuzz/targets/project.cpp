// A project with its scene and two packages' manifests. It is saved and read again, checked, loaded and played.
#include "harness/bundle.hpp"
#include "harness/checks.hpp"
#include "harness/game.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/text_mutator.hpp"
#include "targets/target.hpp"

#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/packages.hpp>

namespace orrery::fuzz {
namespace {

using reflect::Value;

constexpr std::string_view project_files[] = {"game/project.json", "game/title.scene",
                                              "game/packages/flock/orrery-package.json",
                                              "game/packages/air/orrery-package.json"};

void check_saved_project(const Project& project) {
    const std::filesystem::path first = sandbox() / "first.json", second = sandbox() / "second.json";
    if (!save_project(project, first)) return;
    Diagnostics problems;
    const Project again = read_project(first, problems);
    require_no_errors(problems, "a saved project loads");
    require(save_project(again, second) && sample(first) == sample(second), "a saved project saves the same again");
}

bool run_project(std::string_view input) {
    write_bundle(input, project_files);
    Diagnostics problems;
    const Project project = read_project(sandbox() / project_files[0], problems);
    require_clear(problems, Precision::Line);
    if (has_errors(problems)) return false;
    check_saved_project(project);

    Game game;
    const LoadResult result = load_game(game.app, project.file);
    require_clear(result.diagnostics, Precision::File);
    if (!result) {
        require(game.world.size() == 0, "a load that fails spawns nothing");
        // This program loads no package, so one that gets that far counts as accepted.
        return !find_packages(project, game.app.packages(), problems).empty();
    }
    require_no_errors(check_game(game.app, project.file), "a project that loads passes the check");
    game.check_saved_scene();
    game.play(2, script_of(busy_input()));
    game.check_dump();
    game.check_snapshot();
    return true;
}

/// One entity with each of the project's own components.
std::string scene_for(const std::string& project) {
    Diagnostics ignored;
    Value components = Value::Members{{"transform", Value::object()}};
    for (const ComponentDefinition& each :
         read_project(write_in_sandbox("seed.json", project), ignored).component_definitions)
        components.append(each.name, Value::object());
    return to_json(
        Value::Members{{"version", 2}, {"entities", Value::List(1, Value::Members{{"components", components}})}});
}

} // namespace

Target project_target() {
    const std::string platformer = sample("samples/platformer/project.json"),
                      shooter = sample("samples/shooter/project.json"),
                      flock = sample("samples/shooter/packages/flock/orrery-package.json");
    const auto own = [](const char* name) { return sample(std::string("fuzz/seeds/project/") + name); };
    std::vector<std::string> seeds{
        join_bundle({{platformer, scene_for(platformer)}}), join_bundle({{shooter, scene_for(shooter), flock}}),
        join_bundle({{own("fields.json"), own("fields.scene")}}),
        join_bundle({{own("settings.json"), reactive_scene()}}),
        join_bundle({{own("packages.json"), std::string(empty_scene), flock, own("air.json")}})};
    TextMutator mutator(seeds);
    mutator.learn("file 0", reflect::type_of<Project>());
    return {std::move(seeds), std::move(mutator), run_project};
}

} // namespace orrery::fuzz
