#include "content.hpp"
#include "reader.hpp"

#include <orrery/scene/prefab.hpp>

namespace orrery {

void PrefabInstance::describe(reflect::Describe<PrefabInstance>& type) {
    type.category("Core").doc("Makes the entity a copy of a prefab, with its own components laid over the prefab's.");
    type.field(&PrefabInstance::prefab_id).doc("The path of a .prefab file.");
    type.field(&PrefabInstance::overrides).doc("Values by dotted path: children, a component, its fields.");
    type.field(&PrefabInstance::expanded).reported().doc("Whether the copy is made already, as in a saved scene.");
    type.load([](PrefabInstance& instance, const reflect::Value& value, reflect::Decoder& decoder) {
        decoder.read_fields(reflect::type_of<PrefabInstance>(), &instance, value);
        if (!instance.overrides.is_object())
            decoder.expected("overrides to be an object of values by dotted path", instance.overrides);
    });
}

PrefabResult spawn_prefab(World& world, std::string_view prefab_id, const reflect::Value& overrides) {
    scene::Content& content = scene::Content::of(world);
    if (!content.catalog().find(scene::instance_key))
        throw Error("spawn_prefab needs the module scene_components: import it first");
    scene::PrefabLibrary& prefabs = content.prefabs;
    prefabs.forget_stale();
    scene::PrefabLibrary::Found found = prefabs.find(prefab_id);

    scene::StagedScene copy;
    bool good = found.prefab && !found.prefab->failed;
    if (good) {
        scene::Reader reader(copy, prefabs);
        reader.read_copy(*found.prefab, prefab_id, overrides);
        good = !reader.met_failed_prefab() && !has_errors(copy.diagnostics);
    }
    PrefabResult result{.diagnostics = std::exchange(prefabs.diagnostics, {})};
    prefabs.files.clear();
    content.settle_assets();
    if (!found.prefab) result.diagnostics.push_back({.severity = found.severity, .message = std::move(found.problem)});
    for (Diagnostic& problem : copy.diagnostics) {
        problem.file = found.prefab->file.string();
        result.diagnostics.push_back(std::move(problem));
    }
    prefabs.assets.excuse_targets(prefabs.root(), result.diagnostics);
    if (good) result.entity = spawn_scene(copy, world, content).front();
    return result;
}

void set_prefab_folder(World& world, const std::filesystem::path& folder) {
    scene::Content& content = scene::Content::of(world);
    content.prefabs = scene::PrefabLibrary(content.catalog(), {});
    content.prefabs.adopt(scene::PrefabLibrary(content.catalog(), AssetRoot::of(folder)));
    content.paths.add_root(content.prefabs.root());
}

} // namespace orrery
