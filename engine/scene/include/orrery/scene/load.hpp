#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/unknown_keys.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <filesystem>

namespace orrery {

class App;
class JsonDocument;

inline constexpr int newest_scene_version = 2;

/// The resource `scene`: what a file says besides its entities. A later load adds only what the first did not say.
struct SceneInfo {
    int version = 1;
    std::string name;
    reflect::UnknownKeys kept;

    static void describe(reflect::Describe<SceneInfo>& type);
};

/// On an entity whose file had keys that nothing knows. Dumps and saves put them back.
struct KeptKeys {
    reflect::UnknownKeys in_entity;
    /// Whole components and fields, by their path from `components`.
    reflect::UnknownKeys in_components;
};

struct LoadOptions {
    /// Treats warnings as errors.
    bool strict = false;
};

struct [[nodiscard]] LoadResult {
    /// Every problem that was found, in the order of each file.
    Diagnostics diagnostics;
    /// The new entities, in the order of the file, and after them those that its prefabs bring.
    std::vector<Entity> entities;
    /// The files that were opened, prefabs included, and the asset files that they name.
    std::vector<std::filesystem::path> files;

    explicit operator bool() const { return !has_errors(diagnostics); }
};

/// The module for what files bring besides a game's own components: it registers `prefab_instance`, and lets
/// spawn_prefab and set_components be used.
void scene_components(App& app);

/// Adds a scene's entities to the world, with their references resolved among themselves. The whole file and its
/// prefabs are checked first, so bad content changes nothing. Time and memory are linear in what is loaded. It may be
/// called wherever World::spawn may; inside a loop over a query, the entities come at the loop's end.
LoadResult load_scene(App& app, const std::filesystem::path& path, LoadOptions options = {});
/// The same for a document, whose prefabs are looked for where spawn_prefab looks.
LoadResult load_scene(App& app, const JsonDocument& document, LoadOptions options = {});

/// What load_scene would report, without loading. A `.prefab` file is checked as a prefab.
Diagnostics check_scene(const App& app, const std::filesystem::path& path);

} // namespace orrery
