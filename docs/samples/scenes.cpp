#include <orrery/gameplay.hpp>
#include <orrery/scene.hpp>

#include <cstdio>
#include <random>

using namespace orrery;

bool play(const std::filesystem::path& path, const std::filesystem::path& saved) {
    App app;
    app.import(gameplay);

    const LoadResult loaded = load_game(app, path);
    for (const Diagnostic& problem : loaded.diagnostics) std::fprintf(stderr, "%s\n", problem.text().c_str());
    if (!loaded) return false;

    run_headless(app, {.frames = 4, .dt = 0.25});
    if (!save_scene(app, saved)) return false;

    return app.world().get<WorldTransform>(app.world().find("Flag")).position() == Vec3(52, 30, 0);
}

int main() {
    const auto folder = std::filesystem::temp_directory_path() / ("harbour-" + std::to_string(std::random_device()()));
    if (!std::filesystem::create_directory(folder)) return 1;
    const bool played = write_file(folder / "main.scene", R"({"entities": [
        {"name": "Boat", "components": {"transform": {"position": [40, 0]}, "velocity": {"x": 12}}},
        {"name": "Flag", "parent": "Boat", "components": {"transform": {"position": [0, 30]}}}]})") &&
                        play(folder / "main.scene", folder / "later.scene");
    std::filesystem::remove_all(folder);
    return played ? 0 : 1;
}
