// From the path that a user gives to a project and a scene.
#include "load_file.hpp"
#include "report.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/file_names.hpp>
#include <orrery/scene/packages.hpp>
#include <orrery/scene/written_path.hpp>

namespace orrery {
namespace {

namespace fs = std::filesystem;

fs::path project_in(const fs::path& folder) {
    std::error_code ignored;
    for (const std::string_view name : project_file_names)
        if (fs::exists(folder / name, ignored)) return folder / name;
    return {};
}

struct Game {
    std::optional<Project> project;
    /// Empty if the project does not lead to one.
    fs::path scene;
    bool whole_project = false;
    bool lacks_packages = false;
    /// The project's own, and its packages'.
    std::vector<fs::path> files;

    AssetRoot root() const {
        return project ? AssetRoot{project->file.parent_path(), true} : AssetRoot{scene.parent_path()};
    }
};

bool names_a_project(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) || is_project_file(path);
}

Game open_project(App& app, const fs::path& file, Diagnostics& diagnostics) {
    Game game{.project = read_project(file, diagnostics), .files = {file}};
    const LoadResult packages = load_packages(app, *game.project);
    diagnostics.append_range(packages.diagnostics);
    game.files.append_range(packages.files);
    game.lacks_packages = !packages;
    diagnostics.append_range(define_components(app, *game.project));
    return game;
}

Game find_game(App& app, const fs::path& path, Diagnostics& diagnostics) {
    const fs::path file = project_of(path);
    Game game = file.empty() ? Game() : open_project(app, file, diagnostics);
    // Without its packages, all that could be said of a scene is that their components are unknown.
    if (game.lacks_packages) return game;
    if (!names_a_project(path)) {
        game.scene = path;
        return game;
    }
    if (file.empty()) {
        diagnostics.push_back({.file = path.string(),
                               .message = "this folder has no project.json; name a project folder or a .scene file" +
                                          near_miss(path, project_file_names[0])});
        return game;
    }
    game.whole_project = true;
    const std::string& wanted = game.project->default_scene;
    game.scene = game.root().find(wanted);
    if (game.scene.empty() && !has_errors(diagnostics))
        diagnostics.push_back(
            {.file = file.string(), .message = "default_scene: " + game.root().missing("file", wanted)});
    return game;
}

// Hidden folders and other projects are not this project's.
std::vector<fs::path> content_under(const fs::path& folder, Diagnostics& diagnostics) {
    std::vector<fs::path> scenes;
    std::error_code error, ignored;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const fs::path& path = entry->path();
        if (path.filename().string().starts_with('.') || !project_in(path).empty())
            entry.disable_recursion_pending();
        else if ((path.extension() == ".scene" || path.extension() == ".prefab") && entry->is_regular_file(ignored))
            scenes.push_back(path);
    }
    if (error) diagnostics.push_back({.file = folder.string(), .message = "cannot list it: " + error.message()});
    std::ranges::sort(scenes);
    return scenes;
}

} // namespace

fs::path find_project(const fs::path& folder) {
    std::error_code ignored;
    if (fs::path file = project_in(folder); !file.empty()) return file;
    for (fs::path above = fs::canonical(folder / ".", ignored); above.has_relative_path();) {
        above = above.parent_path();
        if (const fs::path file = project_in(above); !file.empty())
            return folder.is_absolute() ? file : fs::proximate(above, ignored) / file.filename();
    }
    return {};
}

fs::path project_of(const fs::path& path) {
    std::error_code ignored;
    if (names_a_project(path)) return fs::is_directory(path, ignored) ? project_in(path) : path;
    return fs::exists(path, ignored) ? find_project(path.parent_path()) : fs::path();
}

LoadResult load_game(App& app, const fs::path& path, LoadOptions options) {
    Diagnostics diagnostics;
    const Game game = find_game(app, path, diagnostics);
    if (options.strict) promote_warnings(diagnostics);

    LoadResult result;
    if (!has_errors(diagnostics))
        result = scene::load_file(app, game.scene, game.root(), options, game.project);
    else if (!game.scene.empty())
        result.diagnostics = scene::check_files(app, {&game.scene, 1}, game.root());
    result.diagnostics.insert_range(result.diagnostics.begin(), diagnostics);
    result.files.append_range(game.files);
    return result;
}

Diagnostics check_game(App& app, const fs::path& path, const AssetCheck& check) {
    Diagnostics diagnostics;
    const Game game = find_game(app, path, diagnostics);
    std::vector<fs::path> files;
    if (!game.scene.empty() || diagnostics.empty()) files.push_back(game.scene);
    if (game.whole_project) {
        const fs::path folder = game.project->file.parent_path();
        std::error_code ignored;
        for (const fs::path& file : content_under(folder.empty() ? "." : folder, diagnostics))
            if (!fs::equivalent(file, game.scene, ignored)) files.push_back(file);
    }
    diagnostics.append_range(scene::check_files(app, files, game.root(), check));
    return diagnostics;
}

} // namespace orrery
