#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/material.hpp>
#include <orrery/scene/component_definition.hpp>
#include <orrery/scene/load.hpp>

#include <expected>
#include <functional>

namespace orrery {

struct PhysicsSettings {
    float gravity_x = 0;
    float gravity_y = -9.8F;
    /// Pixels a metre, in 2D.
    float length_unit = 100;

    static void describe(reflect::Describe<PhysicsSettings>& type);
};

struct InputAction {
    std::string name;
    std::vector<std::string> keys;
};

struct ProjectSettings {
    int width = 1280;
    int height = 720;
    Color background_color{0.1F, 0.1F, 0.12F, 1};
    PhysicsSettings physics;
    std::vector<InputAction> input_actions;
    /// For 2D images whose material does not say.
    TextureFilter texture_filter = TextureFilter::Nearest;

    static void describe(reflect::Describe<ProjectSettings>& type);
};

/// A project file, and after load_game the resource `project`.
struct Project {
    std::string name;
    std::string default_scene = "main.scene";
    ProjectSettings settings;
    std::vector<ComponentDefinition> component_definitions;
    /// The paths of their folders, from the project's. See <orrery/scene/packages.hpp>.
    std::vector<reflect::Value> packages;
    reflect::UnknownKeys kept;
    /// Where it was read from. Not part of the file, the dump or the hash.
    std::filesystem::path file;

    /// What AssetRoot::find gives for the project or, for a file that is not there yet, its place in the folder.
    std::filesystem::path resolve(std::string_view path) const;

    static void describe(reflect::Describe<Project>& type);
};

/// The project file in `folder` or the nearest folder above it; empty if there is none.
std::filesystem::path find_project(const std::filesystem::path& folder);

/// Reads a project file, adding its problems to `diagnostics`. What is wrong in it keeps its default, and
/// a component definition with an error is left out.
Project read_project(const std::filesystem::path& file, Diagnostics& diagnostics);
/// Writes it as write_file does. One that would not load again is refused, and the file stays as it was.
[[nodiscard]] std::expected<void, Diagnostic> save_project(const Project& project, const std::filesystem::path& file);

/// Registers the project's custom components, and reports those whose names are taken. Doing so again is harmless.
Diagnostics define_components(App& app, const Project& project);

/// Loads a project folder's default scene, or a scene file with the nearest project above it. Bad content in either
/// file changes nothing in the world. The project's packages and components are registered first, and stay so.
LoadResult load_game(App& app, const std::filesystem::path& path, LoadOptions options = {});

/// Gives more problems of a "scene", a "prefab", or a file that an asset field of that kind names, like Assets::check.
using AssetCheck = std::function<Diagnostics(std::string_view kind, const std::filesystem::path& file)>;

/// What load_game would report and, for a project folder, the problems of its other scenes and prefabs too.
/// It registers the project's packages and components, and loads nothing.
Diagnostics check_game(App& app, const std::filesystem::path& path, const AssetCheck& check = {});

} // namespace orrery
