// The other side of cmake/sdk/entry.cpp.in and cmake/sdk/host.cpp.
#include "shared_library.hpp"

#include <orrery/app/app.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/packages.hpp>

#include <algorithm>
#include <sstream>

namespace orrery {
namespace {

namespace fs = std::filesystem;

EngineBuild parse_build(const char* text) {
    EngineBuild build;
    std::istringstream(text) >> build.version >> build.flavour >> build.headers;
    return build;
}

/// What is wrong with a package's library and a new build would mend, found without running any of it.
std::string examine(const PackageFolder& package, const EngineBuild& engine) {
    constexpr std::string_view stamp = "an Orrery package for ";
    std::error_code ignored;
    if (!fs::exists(package.library(), ignored))
        return "is not built yet for Orrery " + engine.version + " (" + engine.flavour + ')';
    const auto bytes = read_file(package.library());
    if (!bytes) return "has a library that cannot be read (" + bytes.error().message + ')';
    const std::size_t at = bytes->find(stamp);
    if (at == std::string::npos || !scene::is_whole_library(*bytes)) return "has a damaged library";
    const EngineBuild built = parse_build(bytes->substr(at + stamp.size(), 100).c_str());
    return built == engine ? "" : "was built for Orrery " + built.text() + ", and this is Orrery " + engine.text();
}

std::string describe(const Package& package) {
    std::string text = package.version.text();
    for (const Dependency& needed : package.dependencies)
        text += (&needed == package.dependencies.data() ? " with " : ", ") + needed.name + ' ' + needed.version.text();
    return text;
}

/// As it would be typed in a shell.
std::string as_argument(const fs::path& path) {
    std::string text = path.empty() ? "." : path.string();
    if (text.find_first_of(" \t\"'\\$`&|;<>()*?[]#~!{}") == std::string::npos) return text;
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

} // namespace

bool has_package_components(const Catalog& catalog) {
    return std::ranges::any_of(catalog.components(), [](const ComponentEntry& each) { return !each.package.empty(); });
}

std::optional<EngineBuild> EngineBuild::of_program() {
    const auto text = reinterpret_cast<const char* (*)()>(scene::program_function("orrery_engine_build"));
    if (!text) return {};
    return parse_build(text());
}

fs::path PackageFolder::library() const {
    return path / "build" / EngineBuild::of_program().value_or(EngineBuild()).flavour / (declared.name + ".so");
}

LoadResult load_packages(App& app, std::span<const PackageFolder> packages, const fs::path& buildable) {
    LoadResult result;
    const auto refuse = [&](const fs::path& file, std::string message) {
        result.diagnostics.push_back({.file = file.string(), .message = std::move(message)});
    };
    const std::string advice = "; run `orrery build " + as_argument(buildable) + '`';
    const std::optional<EngineBuild> engine = EngineBuild::of_program();
    for (const PackageFolder& package : packages) {
        result.files.insert(result.files.end(), {package.manifest(), package.library()});
        if (!engine)
            refuse(package.manifest(), "this program cannot load " + package.declared.label() +
                                           "; link that in, or call orrery_loads_packages for the program in CMake");
        else if (std::string problem = examine(package, *engine); !problem.empty())
            refuse(package.library(), package.declared.label() + ' ' + problem.append(advice));
    }

    for (const PackageFolder& package : packages) {
        if (!result) break;
        const auto entry = scene::load_function(package.library(), "orrery_package_" + package.declared.name);
        if (!entry) {
            refuse(package.library(), "cannot load " + package.declared.label() + ": " + entry.error());
            break;
        }
        const Package& built = *reinterpret_cast<const Package* (*)()>(*entry)();
        if (describe(built) != describe(package.declared)) {
            refuse(package.library(), "the package \"" + built.name + "\" was built as " + describe(built) +
                                          ", and its manifest now says " + describe(package.declared) + advice);
            break;
        }
        try {
            app.import(built);
        } catch (const Error& error) {
            refuse(package.manifest(), error.what());
        }
    }
    return result;
}

LoadResult load_packages(App& app, const Project& project) {
    Diagnostics listing;
    LoadResult result = load_packages(app, find_packages(project, app.packages(), listing), project.file.parent_path());
    result.diagnostics.insert_range(result.diagnostics.begin(), listing);
    return result;
}

} // namespace orrery
