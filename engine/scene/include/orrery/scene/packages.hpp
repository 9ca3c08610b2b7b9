// A project's native packages: finding them, and loading their shared libraries. load_game does both.
#pragma once

#include <orrery/app/package.hpp>
#include <orrery/scene/project.hpp>

namespace orrery {

class Catalog;

inline constexpr std::string_view package_manifest = "orrery-package.json";
/// The least version of a scene that has a package's component.
inline constexpr int scene_version_for_packages = 2;

/// Whether a package has registered any.
bool has_package_components(const Catalog& catalog);

/// Small letters, digits and underscores, from a letter on, and at most 64.
bool is_package_name(std::string_view name);

/// A package's sources, and what its manifest declares. That has no module until it is loaded.
struct PackageFolder {
    std::filesystem::path path;
    Package declared;

    std::filesystem::path manifest() const { return path / package_manifest; }
    /// Where a build for this program's engine leaves it.
    std::filesystem::path library() const;
};

/// What a package and the program that loads it must agree on.
struct EngineBuild {
    std::string version;
    /// The build type and its sanitizer: `release`, `debug-address`.
    std::string flavour;
    /// A hash of the public headers.
    std::string headers;

    /// This program's. Empty unless CMake's `orrery_loads_packages` was called for it.
    static std::optional<EngineBuild> of_program();
    std::string text() const { return version + " (" + flavour + ", headers " + headers + ')'; }
    bool operator==(const EngineBuild&) const = default;
};

/// The project file that load_game would read for this path; empty if there is none.
std::filesystem::path project_of(const std::filesystem::path& path);

/// Reads a folder's manifest. Empty if it has an error.
std::optional<PackageFolder> read_package(const std::filesystem::path& folder, Diagnostics& diagnostics);

/// The packages that a project lists, each after those that it needs and otherwise in the list's order. Those that are
/// `present` already are left out, and count as dependencies. After an error there are none.
std::vector<PackageFolder> find_packages(const Project& project, const Packages& present, Diagnostics& diagnostics);

/// Loads and imports them in order. Each library is checked before any is loaded, and stays until the process ends.
/// The advice in errors is to run `orrery build` on `buildable`.
LoadResult load_packages(App& app, std::span<const PackageFolder> packages, const std::filesystem::path& buildable);
/// The same for those of a project. Doing so again is harmless.
LoadResult load_packages(App& app, const Project& project);

} // namespace orrery
