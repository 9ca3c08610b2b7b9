#include "content.hpp"
#include "load_file.hpp"
#include "staged_scene.hpp"

#include <orrery/components/tags.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/ecs/commands.hpp>
#include <orrery/scene/change_scene.hpp>

#include <glm/gtc/quaternion.hpp>

namespace orrery {
namespace {

/// Exact unless a turned child has a parent that is scaled unevenly, which no Transform can say.
Transform within(const Transform& parent, const Transform& child) {
    return {parent.position + parent.rotation * (parent.scale * child.position), parent.rotation * child.rotation,
            parent.scale * child.scale};
}

bool is_persistent(const Tags* tags) {
    return tags && tags->contains(persistent_tag);
}

/// Hands out each of its entities once, by name.
class Namesakes {
public:
    void add(std::string_view name, Entity entity) {
        if (!name.empty()) by_name_.emplace(name, entity);
    }
    Entity take(const std::optional<std::string>& name) {
        const auto first = name ? by_name_.lower_bound(*name) : by_name_.end();
        return first != by_name_.end() && first->first == *name ? by_name_.extract(first).mapped() : Entity();
    }

private:
    std::multimap<std::string_view, Entity> by_name_;
};

} // namespace

void scene::clear_scene(World& world) {
    struct Visit {
        Entity entity;
        Transform above;
    };
    std::vector<Entity> leaving;
    std::vector<Visit> open, orphans;
    for (const Entity entity : world.entities())
        if (!world.parent(entity)) open.push_back({entity});
    for (std::size_t i = 0; i < open.size(); ++i) {
        const auto [entity, above] = open[i];
        const bool is_root = !world.parent(entity);
        if (is_persistent(world.try_get<const Tags>(entity))) {
            if (!is_root) orphans.push_back({entity, above});
            continue;
        }
        if (is_root) leaving.push_back(entity);
        const auto* const own = world.try_get<const Transform>(entity);
        for (const Entity child : world.children(entity)) open.push_back({child, own ? within(above, *own) : above});
    }
    for (const auto& [entity, above] : orphans) {
        if (auto* const own = world.try_get<Transform>(entity)) *own = within(above, *own);
        world.set_parent(entity, {});
    }
    for (const Entity entity : leaving) world.despawn(entity);
}

void scene::find_survivors(StagedScene& scene, World& world) {
    if (world.size() == 0) return;
    Namesakes survivors;
    for (const Entity entity : world.entities())
        if (is_persistent(world.try_get<const Tags>(entity))) survivors.add(world.name(entity), entity);

    std::vector<std::size_t> open;
    std::vector<std::vector<std::size_t>> children(scene.entities.size());
    for (std::size_t place = 0; place < scene.entities.size(); ++place) {
        const StagedEntity& staged = scene.entities[place];
        if (staged.parent != nobody) children[staged.parent].push_back(place);
        const StagedComponent* const tags = scene.find(place, world.component<Tags>());
        if (!tags || !is_persistent(static_cast<const Tags*>(tags->value))) continue;
        if (const Entity survivor = survivors.take(staged.name)) {
            scene.present.emplace(place, survivor);
            open.push_back(place);
        }
    }
    for (std::size_t i = 0; i < open.size(); ++i) {
        Namesakes below;
        if (const Entity parent = scene.present.at(open[i]))
            for (const Entity child : world.children(parent)) below.add(world.name(child), child);
        for (const std::size_t child : children[open[i]])
            if (scene.present.emplace(child, below.take(scene.entities[child].name)).second) open.push_back(child);
    }
}

LoadResult change_scene(App& app, std::string_view path, LoadOptions options) {
    AssetRoot root = scene::Content::of(app).prefabs.root();
    const std::filesystem::path file = root.find(path);
    if (file.empty()) return {.diagnostics = {{.file = std::string(path), .message = root.missing("scene", path)}}};
    return scene::load_file(app, file, std::move(root), options, {}, scene::Earlier::Replace);
}

void change_scene_system(App& app) {
    app.import(scene_components).event<ChangeScene>("change_scene");
    app.system("ChangeScene",
               [&app](Events<ChangeScene> requests, Commands<> commands) {
                   if (requests.empty()) return;
                   std::string last;
                   for (const ChangeScene& request : requests) last = request.path;
                   commands.call([&app, last](World&) {
                       for (const Diagnostic& problem : change_scene(app, last).diagnostics) problem.log();
                   });
               })
        .phase(OnLoad);
}

} // namespace orrery
