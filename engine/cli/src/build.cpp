// Compiles a project's packages, all in one build by CMake: see cmake/sdk/project.
#include "commands.hpp"
#include "print_briefly.hpp"
#include "tool.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/packages.hpp>

#include <algorithm>
#include <sstream>

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

struct Job {
    /// The folder of the project, or of a package that is in none.
    fs::path root;
    std::vector<PackageFolder> packages;
};

Job job_of(const Project& project, Diagnostics& diagnostics) {
    return {project.file.parent_path(), find_packages(project, Packages(), diagnostics)};
}

// A package that a project lists may need the project's others, so it is built with them.
Job job_of_package(const fs::path& folder, Diagnostics& diagnostics) {
    Diagnostics of_project, of_package;
    if (const fs::path file = find_project(folder); !file.empty()) {
        Job job = job_of(read_project(file, of_project), of_project);
        std::error_code ignored;
        for (const PackageFolder& package : job.packages)
            if (fs::equivalent(package.path, folder, ignored)) return job;
    }
    Job alone{folder, job_of({.packages = {fs::absolute(folder).string()}}, of_package).packages};
    // What a package lacks on its own may be in the project, and hidden by a fault there.
    diagnostics = has_errors(of_package) && has_errors(of_project) ? of_project : of_package;
    return alone;
}

Job find_job(const fs::path& path, Diagnostics& diagnostics) {
    std::error_code ignored;
    if (const fs::path file = project_of(path); !file.empty())
        return job_of(read_project(file, diagnostics), diagnostics);
    if (fs::exists(path / package_manifest, ignored)) return job_of_package(path, diagnostics);
    diagnostics.push_back({.file = path.string(),
                           .message = fs::exists(path, ignored)
                                          ? "this is neither a project, with a project.json, nor a package, with an " +
                                                std::string(package_manifest)
                                          : "there is no such file or folder"});
    return {};
}

/// The engine's CMake package, and the tools that built the engine.
class Sdk {
public:
    Sdk() : folder_(program_file().parent_path().parent_path() / "lib/cmake/orrery") {
        const auto document = JsonDocument::open(folder_ / "tools.json");
        if (!document)
            throw Error("the engine's CMake package is not in " + folder_.string() +
                        "; build packages with the `orrery` program, from the place where it was built or unpacked");
        Diagnostics ignored;
        tools_ = document->read(ignored);
    }

    const fs::path& folder() const { return folder_; }
    std::string setting(std::string_view key) const { return tools_[key].is_string() ? tools_[key].string() : ""; }
    /// Where the engine's build had it or else, for a search of the PATH, only its name.
    std::string tool(std::string_view key) const {
        std::error_code ignored;
        const fs::path file = setting(key);
        return fs::exists(file, ignored) ? file : file.filename();
    }

private:
    fs::path folder_;
    reflect::Value tools_;
};

void require_usable(const std::string& path) {
    std::size_t at = path.find_first_of(";\\\"|<>\n");
    if (std::ranges::count(path, '[') != std::ranges::count(path, ']')) at = path.find_first_of("[]");
    if (at != std::string::npos)
        throw Error("CMake cannot work in " + path + ", because of its " + reflect::quote(path.substr(at, 1)) +
                    "; rename the folder");
}

// CMake's cache holds only where it was made, and the files' times cannot tell that the engine is another.
void prepare_folder(const fs::path& work, const Sdk& sdk, const EngineBuild& engine) {
    const std::string wanted = work.string() + '\n' + sdk.folder().string() + '\n' + engine.text() + '\n';
    const fs::path record = work / "built-for.txt";
    const auto found = read_file(record);
    if (found == wanted) return;
    if (found) fs::remove_all(work);
    std::error_code error;
    fs::create_directories(work, error);
    if (error) throw Error("cannot make " + work.string() + ": " + error.message());
    for (const auto& written : {write_file(record, wanted), write_file(work / ".gitignore", "*\n")})
        if (!written) throw Error(written.error().placed_message());
}

void compile(const Job& job, const EngineBuild& engine, bool test, const Console& console) {
    const Sdk sdk;
    const fs::path work = fs::canonical(job.root / ".") / "build" / ("packages-" + engine.flavour);
    std::vector<std::string> configure{sdk.tool("cmake"), "-S", sdk.folder() / "project", "-B", work};
    configure.insert(configure.end(), {"-G", sdk.setting("generator"), "--log-level=WARNING",
                                       "-DCMAKE_MAKE_PROGRAM=" + sdk.tool("make_program")});
    std::string names;
    for (const PackageFolder& package : job.packages) {
        names += (names.empty() ? "" : ";") + package.declared.name;
        const std::string folder = fs::canonical(package.path);
        require_usable(folder);
        configure.push_back("-DORRERY_FOLDER_" + package.declared.name + '=' + folder);
    }
    configure.push_back("-DORRERY_PACKAGES=" + names);
    require_usable(work);
    prepare_folder(work, sdk, engine);

    std::ostringstream said;
    const bool configured = run_tool(configure, said);
    if (!configured || said.view().contains("CMake Warning")) console.err << said.view();
    if (!configured) throw Error("CMake could not configure the packages; its messages are above");
    if (!run_tool({sdk.tool("cmake"), "--build", work, "--target", test ? "all" : "loadable"}, console.err))
        throw Error("the build failed; the compiler's messages are above");
    if (test && !run_tool({sdk.tool("ctest"), "--test-dir", work, "--output-on-failure"}, console.err))
        throw Error("a test failed; its output is above");
}

} // namespace

int build(App& app, const std::string& path, bool test, const Console& console) {
    Diagnostics diagnostics;
    Job job = find_job(path, diagnostics);
    print_briefly(diagnostics, console);
    if (has_errors(diagnostics)) return exit_failed;
    if (job.packages.empty()) {
        console.out << "The project lists no packages, so there is nothing to build.\n";
        return exit_done;
    }
    const std::optional<EngineBuild> engine = EngineBuild::of_program();
    if (!engine) throw Error("this program loads no packages, so it builds none; use `orrery build`");
    compile(job, *engine, test, console);

    // Only loading shows a function that nobody defines, or a key that is taken.
    const LoadResult loaded = load_packages(app, job.packages, job.root);
    print_briefly(loaded.diagnostics, console);
    if (!loaded) return exit_failed;
    for (const PackageFolder& package : job.packages)
        console.out << reflect::printable(package.declared.name + ' ' + package.declared.version.text() + ": " +
                                          package.library().string())
                    << '\n';
    return exit_done;
}

} // namespace orrery::cli
