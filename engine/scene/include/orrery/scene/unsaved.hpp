// Loading content that is in memory as if it were in its files, as an editor must.
#pragma once

#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/project.hpp>

#include <optional>

namespace orrery {

/// read_project for a document that stands for `file`.
Project read_project(const JsonDocument& document, const std::filesystem::path& file, Diagnostics& diagnostics);

/// load_scene with paths that start at `root`. If it succeeds, the project becomes the world's, as with load_game;
/// its packages and components must be registered already.
LoadResult load_scene(App& app, const JsonDocument& document, AssetRoot root, std::optional<Project> project);

} // namespace orrery
