// The command `definitions`: the files from which code editors complete and check a project's scripts and scenes.
#include "commands.hpp"
#include "listings/listings.hpp"
#include "print_briefly.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/project.hpp>

namespace orrery::cli {

int write_definitions(App& app, const std::string& path, const std::string& out, const Console& console) {
    std::filesystem::path folder = out;
    if (folder.empty()) {
        const Project* const project = app.world().try_resource<Project>();
        const bool has_project = project && !project->file.empty();
        folder = (has_project ? project->file : std::filesystem::path(path)).parent_path() / "definitions";
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw Error("cannot make the folder " + folder.string() + ": " + error.message());
    const std::pair<const char*, std::string> files[] = {{"orrery.lua", lua_annotations(app)},
                                                         {"orrery.d.ts", typescript_declarations(app)},
                                                         {"scene.schema.json", scene_schema(app.catalog())}};
    for (const auto& [name, content] : files) {
        if (const auto written = write_file(folder / name, content); !written) {
            print_briefly({written.error()}, console);
            return exit_failed;
        }
    }
    console.out << "Wrote the definitions for code editors to " << reflect::printable(folder.string()) << '\n';
    return exit_done;
}

} // namespace orrery::cli
