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
    /// The new entities, in the order of the file.
    std::vector<Entity> entities;
    /// The files that were opened.
    std::vector<std::filesystem::path> files;

    explicit operator bool() const { return !has_errors(diagnostics); }
};

/// Adds a scene's entities to the world, with their references resolved among themselves. The whole file is checked
/// first, so bad content changes nothing. Time and memory are linear in the file. Call it between frames.
LoadResult load_scene(App& app, const std::filesystem::path& path, LoadOptions options = {});
LoadResult load_scene(App& app, const JsonDocument& document, LoadOptions options = {});

/// What load_scene would report, without loading.
Diagnostics check_scene(const App& app, const std::filesystem::path& path);

} // namespace orrery
