// The command `pack`: the running program, a game and all that the two need, in one folder.
#include "commands.hpp"
#include "pack/content.hpp"
#include "pack/copying.hpp"
#include "pack/pack_folder.hpp"
#include "pack/pack_record.hpp"
#include "pack/runtime.hpp"
#include "print_briefly.hpp"
#include "tool.hpp"

#include <orrery/reflect/plural.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <format>
#include <sstream>

namespace orrery::cli {

namespace fs = std::filesystem;

namespace {

constexpr const char* content_folder = "content";

/// `lantern-hill` for `Lantern Hill!`: a word that needs no quotes, and that nothing else in a pack is called.
std::string file_name_for(std::string_view title) {
    std::string name;
    for (std::size_t at = 0, length = 0; at < title.size() && name.size() < 100;
         at += std::max<std::size_t>(length, 1)) {
        const char c = title[at];
        length = reflect::utf8_length(title.substr(at));
        if (length > 1 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_')
            name += title.substr(at, length);
        else if (c >= 'A' && c <= 'Z')
            name += static_cast<char>(c - 'A' + 'a');
        else if (!name.empty() && !name.ends_with('-'))
            name += '-';
    }
    if (name.ends_with('-')) name.pop_back();
    if (name == content_folder || name == "lib" || name == "licences") name += "-game";
    return name.empty() ? "game" : name;
}

/// A game as its author has it.
struct Original {
    Project project;
    std::vector<PackageFolder> packages;
    /// The scene that it starts with, from the project's folder. Empty for the default one.
    fs::path scene;
    /// The last line of `check`.
    std::string verdict;

    fs::path root() const { return fs::canonical(fs::absolute(project.file).parent_path()); }
};

/// Reports the game's problems, and is empty if one is an error.
std::optional<Original> examine_game(App& app, const Desktop* desktop, const std::string& path,
                                     const Console& console) {
    const fs::path file = project_of(path);
    if (file.empty() && fs::is_regular_file(path))
        throw Error(path +
                    " is in no project, and a project's folder is what is packed; write a project.json beside "
                    "it, with {\"default_scene\": " +
                    reflect::quote(fs::path(path).filename().string()) + '}');
    Original game;
    if (!file.empty()) {
        // Before `check` loads them, after which they would count as linked in.
        Diagnostics reported_by_check;
        game.project = read_project(file, reported_by_check);
        game.packages = find_packages(game.project, app.packages(), reported_by_check);
    }
    std::ostringstream verdict;
    check(app, desktop, path, {verdict, console.err});
    game.verdict = verdict.str();
    if (file.empty() || !game.verdict.starts_with("0 errors")) return {};
    if (fs::is_regular_file(path) && !fs::equivalent(path, file))
        game.scene = fs::relative(fs::absolute(path).parent_path(), game.root()) / fs::path(path).filename();
    return game;
}

void add_game(const Original& game, const PackOptions& options, Runtime& runtime, const fs::path& content,
              Diagnostics& warnings) {
    const std::vector<fs::path> copies = copy_content(game.project, game.packages, options.excluded, content, warnings);
    for (std::size_t i = 0; i < copies.size(); ++i)
        runtime.add_package(game.packages[i].library(), PackageFolder{copies[i], game.packages[i].declared}.library());
}

/// Such a file is found on this machine, so no check of the pack would miss it.
void refuse_files_from_outside(App& app, const fs::path& content) {
    std::ignore = check_game(app, content, [&](std::string_view kind, const fs::path& file) -> Diagnostics {
        if (is_within(file, content)) return {};
        throw Error(std::format("players would not have the {} {}; keep it in the project's folder, and name it by a "
                                "path from there",
                                kind, file.lexically_normal().string()));
    });
}

/// Has the packed program check the packed game, which must find what was found of the original.
void try_pack(const fs::path& program, const Original& game, const Console& console) {
    std::ostringstream said;
    run_tool({program, "check"}, said);
    if (("\n" + said.str()).ends_with('\n' + game.verdict)) return;
    console.err << said.view();
    throw Error("the packed game has problems that the project has not; they are above. A file that it needs is "
                "hidden, excluded or outside the project's folder.");
}

int make_pack(App& app, const Program& program, const std::string& path, const PackOptions& options,
              const Console& console) {
    std::optional<Original> game;
    if (!path.empty()) game = examine_game(app, program.desktop, path, console);
    if (!path.empty() && !game) throw Error("the game has errors, so nothing is packed");

    fs::path out = fs::weakly_canonical(fs::absolute(options.out));
    if (!out.has_filename()) out = out.parent_path();
    if (game && is_within(game->root(), out)) throw Error(options.out + " holds the project itself; name a new folder");
    PackFolder folder(out);

    std::string title = program.name;
    if (game && !program.path)
        title = game->project.name.empty() ? game->root().filename().string() : game->project.name;
    const std::string name = file_name_for(title);

    Diagnostics warnings;
    Runtime runtime(folder.draft());
    runtime.add_program(name);
    if (game) add_game(*game, options, runtime, folder.draft() / content_folder, warnings);
    if (!options.without_software_driver) runtime.add_software_driver(warnings);
    runtime.add_licences(warnings);

    PackRecord record;
    if (game)
        record.game =
            game->scene.empty() ? fs::path(content_folder) : (content_folder / game->scene).lexically_normal();
    std::uintmax_t bytes = 0;
    for (const std::string& file : files_in(folder.draft())) {
        record.files.insert(reflect::printable(file));
        bytes += fs::file_size(folder.draft() / file);
    }
    record.write(folder.draft());
    if (game) {
        try_pack(folder.draft() / name, *game, console);
        refuse_files_from_outside(app, folder.draft() / content_folder);
    }
    folder.commit();

    print_briefly(warnings, console, "");
    console.out << "Packed " << reflect::counted(record.files.size(), "file") << ", " << (bytes + 500'000) / 1'000'000
                << " MB. Players run " << reflect::printable((fs::path(options.out) / name).string()) << '\n';
    return exit_done;
}

} // namespace

int pack(App& app, const Program& program, const std::string& path, const PackOptions& options,
         const Console& console) {
    try {
        return make_pack(app, program, path, options, console);
    } catch (const fs::filesystem_error& error) {
        throw Error("cannot pack: " + error.path1().string() + ": " + error.code().message());
    }
}

} // namespace orrery::cli
