// Loading and checking with a root that is already known.
#pragma once

#include <orrery/ecs/world.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/project.hpp>

namespace orrery::scene {

/// What becomes of the entities that are there already.
enum class Earlier : std::uint8_t { Keep, Replace };
/// Despawns all but the persistent, which stay where they are in the world.
void clear_scene(World& world);

/// load_scene with a given root. If it succeeds, the project becomes the world's.
LoadResult load_file(App& app, const std::filesystem::path& path, AssetRoot root, LoadOptions options,
                     std::optional<Project> project = {}, Earlier earlier = Earlier::Keep);
/// check_scene with a given root. A prefab or a damaged asset that several of the files use is reported once.
Diagnostics check_files(const App& app, std::span<const std::filesystem::path> paths, AssetRoot root,
                        const AssetCheck& check = {});

} // namespace orrery::scene
