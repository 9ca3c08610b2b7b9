#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/value.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <filesystem>

namespace orrery {

class World;

/// The most entities that one prefab may expand to, and that all the prefabs in one scene may add to it.
inline constexpr std::size_t max_prefab_entities = 100'000;
inline constexpr std::size_t max_prefab_entities_in_scene = 2'000'000;
/// How many prefabs may lie one inside the other.
inline constexpr std::size_t max_prefab_depth = 32;

/// In a file, makes its entity a copy of a prefab. In the world it only tells where an entity came from: to make a copy
/// from code, call spawn_prefab.
struct PrefabInstance {
    std::string prefab_id;
    /// An object of values by dotted path, such as `{"health.max": 50, "Turret.attack.damage": 3}`.
    reflect::Value overrides = reflect::Value::object();
    /// Whether the prefab's components and children are there already, as they are in a saved scene.
    bool expanded = false;

    static void describe(reflect::Describe<PrefabInstance>& type);
};

struct [[nodiscard]] PrefabResult {
    /// The copy's root. Null after an error, and if there is no such file, which is a warning.
    Entity entity;
    /// A good file's warnings are given only when it is read.
    Diagnostics diagnostics;

    explicit operator bool() const { return static_cast<bool>(entity); }
};

/// Spawns a copy of a prefab, wherever World::spawn may be called; a system does so through `commands.call`. A good
/// file is read once, and from then on a call copies components. After an error nothing is spawned. Needs the module
/// `scene_components`.
PrefabResult spawn_prefab(World& world, std::string_view prefab_id, const reflect::Value& overrides = {});

/// Makes spawn_prefab and AssetPaths look where a scene in `folder` would, and forget the files that it has read. Until
/// then it looks where the scene that was last loaded did, or without one in the working folder.
void set_prefab_folder(World& world, const std::filesystem::path& folder);

} // namespace orrery
