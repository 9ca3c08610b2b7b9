#include "content.hpp"

#include <orrery/app/log.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/reflect/text.hpp>

namespace orrery {
namespace scene {

void forget_component(reflect::UnknownKeys& in_components, std::string_view key) {
    std::erase_if(in_components, [&](const reflect::UnknownKey& kept) {
        return kept.path.empty() ? kept.key == key : kept.path[0].is_string() && kept.path[0].string() == key;
    });
}

Content& Content::of(App& app) {
    if (Content* const present = app.world().try_resource<Content>()) return *present;
    app.component<KeptKeys>("kept_keys", Visibility::Internal);
    Content& made = app.world().emplace_resource<Content>(app);
    made.join_snapshots();
    return made;
}

void Content::join_snapshots() {
    using Folder = std::optional<AssetPaths::SavedRoot>;
    const auto present = [this] { return prefabs.root().folder.empty() ? Folder() : paths.saved(prefabs.root()); };
    SavedState& state = SavedState::of(app_);
    state.add<Folder>(
        "prefab_root", [present](Folder& saved) { saved = present(); },
        [this, present](const Folder& saved) {
            if (saved && saved != present()) prefabs.adopt(PrefabLibrary(catalog(), paths.restored(*saved)));
        });
    state.after_restore([this](Restored from) {
        if (from != Restored::FromFile) return;
        for (const auto [entity, kept] : app_.world().query<Entity, const KeptKeys>()) watch(kept);
        reinstate_project();
    });
}

// Only the settings are state. The rest says what game this is now, and where its player's data are kept.
void Content::reinstate_project() const {
    Project* const restored = app_.world().try_resource<Project>();
    if (!project || !restored) return;
    if (!restored->name.empty() && restored->name != project->name)
        log::warning("the snapshot is of the game {}, and this one is {}", reflect::quote(restored->name),
                     project->name.empty() ? "unnamed" : reflect::quote(project->name));
    ProjectSettings settings = std::move(restored->settings);
    *restored = *project;
    restored->settings = std::move(settings);
}

Content& Content::of(World& world) {
    if (Content* const present = world.try_resource<Content>()) return *present;
    throw Error("prefabs and component bags need the module scene_components: import it first");
}

// A tracked set would not do: it cannot tell a component that was removed and added again from one that was edited.
void Content::watch(const KeptKeys& kept) {
    detail::Database& database = app_.world().database();
    for (const reflect::UnknownKey& key : kept.in_components) {
        if (key.path.empty() || !key.path[0].is_string()) continue;
        const ComponentEntry* entry = catalog().find(key.path[0].string());
        if (entry && watched_.insert(entry->id).second) database.observe(database.component(entry->id), *this);
    }
}

void Content::settle_assets() {
    for (const std::string& path : std::exchange(prefabs.assets.missing, {})) paths.add_missing(path);
    prefabs.assets.found.clear();
}

void Content::removing(Entity entity, const detail::Component& component) {
    if (KeptKeys* const kept = app_.world().try_get<KeptKeys>(entity))
        forget_component(kept->in_components, component.name);
}

} // namespace scene

void scene_components(App& app) {
    app.component<PrefabInstance>(scene::instance_key);
    scene::Content::of(app);
}

} // namespace orrery
