#pragma once

#include <orrery/scene/load.hpp>

namespace orrery {

/// An entity with this among its `tags` outlasts a change of scene, and so do its descendants.
inline constexpr std::string_view persistent_tag = "persistent";

/// Puts a scene in the place of every entity that is not persistent. The path is as in content. The new scene is
/// checked first, so bad content changes nothing. Call it where World::despawn takes effect at once.
/// A persistent entity whose persistent namesake has stayed is not spawned again, nor are its descendants. The result's
/// `entities` has in their places those of the same names that stayed, or none.
LoadResult change_scene(App& app, std::string_view path, LoadOptions options = {});

/// An event that asks for change_scene at the start of the next frame. Of several, the last counts.
struct ChangeScene {
    std::string path;
};

/// `ChangeScene`, in OnLoad: acts on that event, and logs the scene's problems.
void change_scene_system(App& app);

} // namespace orrery
