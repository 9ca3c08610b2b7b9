#include <orrery/app.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/scene/change_scene.hpp>
#include <orrery/scene/player_data.hpp>

#include <random>

using namespace orrery;

struct Won {
    int level;
};

constexpr int last_level = 3;

void finish(Events<Won> wins, Res<PlayerData> data, Res<RunControl> control, Publish<ChangeScene> change) {
    for (const Won& won : wins) {
        data->save("level", won.level);
        if (won.level == last_level)
            control->quit = true;
        else
            change({"level_" + std::to_string(won.level + 1) + ".scene"});
    }
}

int main() {
    const auto folder = std::filesystem::temp_directory_path() / ("levels-" + std::to_string(std::random_device()()));
    if (!std::filesystem::create_directory(folder)) return 1;
    App app;
    PlayerData::of(app.import(change_scene_system)).set_folder(folder);
    app.system("Win", [](Publish<Won> won) { won({last_level}); });
    app.system<finish>("Finish");
    const bool ended = run_headless(app, {.frames = 10}) == 1 && std::filesystem::exists(folder / "data.json");
    std::filesystem::remove_all(folder);
    return ended ? 0 : 1;
}
