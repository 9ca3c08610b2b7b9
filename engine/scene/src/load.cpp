#include "report.hpp"
#include "staged_scene.hpp"

#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/object.hpp>

namespace orrery {
namespace {

using scene::nobody;
using scene::StagedScene;

std::vector<Entity> spawn_entities(App& app, StagedScene& scene) {
    World& world = app.world();
    const ComponentId name_id = world.component<Name>();
    const ComponentId kept_id = app.component<KeptKeys>("kept_keys", Visibility::Internal);
    const auto items = scene.components.items();
    auto kept = scene.kept.begin();
    std::size_t item = 0;

    std::vector<Entity> entities;
    entities.reserve(scene.entities.size());
    std::vector<ComponentValue> values;
    for (scene::StagedEntity& staged : scene.entities) {
        values.clear();
        Name name{std::move(staged.name).value_or("")};
        if (!name.text.empty()) values.push_back({name_id, &name});
        for (; item < staged.components_end; ++item) values.push_back({items[item].id, items[item].value});
        if (kept != scene.kept.end() && kept->first == entities.size()) values.push_back({kept_id, &kept++->second});
        entities.push_back(world.spawn_by_id(values));
    }
    return entities;
}

// The deepest go first: a parent then has no ancestors yet, so the world's check for a cycle ends at once.
void attach_children(World& world, const StagedScene& scene, std::span<const Entity> entities) {
    std::vector<std::size_t> children;
    for (const scene::ParentLink& link : scene.parents)
        if (scene.entities[link.child].parent != nobody) children.push_back(link.child);
    std::ranges::stable_sort(children, std::greater(), [&](std::size_t child) { return scene.entities[child].depth; });
    for (const std::size_t child : children) world.set_parent(entities[child], entities[scene.entities[child].parent]);
}

// Decoding a second time meets the references in the same order, wherever a load hook has put their fields.
class Resolver final : public reflect::Decoder {
public:
    Resolver(const StagedScene& scene, std::span<const Entity> entities)
        : references_(scene.references), entities_(entities) {}

private:
    void read_entity(void* entity, const reflect::Value&) override {
        const std::size_t target = references_.at(next_++).target;
        *static_cast<Entity*>(entity) = target == nobody ? Entity() : entities_[target];
    }

    const std::vector<scene::Reference>& references_;
    std::span<const Entity> entities_;
    std::size_t next_ = 0;
};

void resolve_references(World& world, const StagedScene& scene, std::span<const Entity> entities) {
    Resolver resolver(scene, entities);
    for (const scene::Referrer& referrer : scene.referrers) {
        const scene::Staging::Item& item = scene.components.items()[referrer.item];
        reflect::Object component(*item.type);
        resolver.read(*item.type, component.data(), referrer.written);
        world.set_by_id(entities[referrer.owner], {item.id, component.data()});
    }
}

void merge_info(SceneInfo& into, SceneInfo from) {
    into.version = std::max(into.version, from.version);
    if (into.name.empty()) into.name = std::move(from.name);
    std::set<std::string> present;
    for (const reflect::UnknownKey& kept : into.kept) present.insert(kept.key);
    for (reflect::UnknownKey& kept : from.kept)
        if (!present.contains(kept.key)) into.kept.push_back(std::move(kept));
}

} // namespace

void SceneInfo::describe(reflect::Describe<SceneInfo>& type) {
    type.field(&SceneInfo::kept).keeps_unknown_keys();
}

LoadResult load_scene(App& app, const JsonDocument& document, LoadOptions options) {
    StagedScene scene(document);
    read_scene(scene, app.catalog());
    LoadResult result{.diagnostics = std::move(scene.diagnostics)};
    if (options.strict) scene::promote_warnings(result.diagnostics);
    if (!result) return result;

    merge_info(app.resource<SceneInfo>("scene"), std::move(scene.info));
    result.entities = spawn_entities(app, scene);
    attach_children(app.world(), scene, result.entities);
    resolve_references(app.world(), scene, result.entities);
    app.finish_load();
    return result;
}

LoadResult load_scene(App& app, const std::filesystem::path& path, LoadOptions options) {
    const auto document = JsonDocument::open(path);
    LoadResult result = document ? load_scene(app, *document, options) : LoadResult{.diagnostics = {document.error()}};
    result.files = {path};
    return result;
}

Diagnostics check_scene(const App& app, const std::filesystem::path& path) {
    const auto document = JsonDocument::open(path);
    if (!document) return {document.error()};
    StagedScene scene(*document);
    read_scene(scene, app.catalog());
    return std::move(scene.diagnostics);
}

} // namespace orrery
