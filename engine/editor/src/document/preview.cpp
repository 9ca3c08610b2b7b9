#include "document/preview.hpp"

#include "document/codec.hpp"
#include "document/document.hpp"
#include "document/references.hpp"

#include <orrery/ecs/slot_order.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/prefab.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

/// The entity's own components followed by its overrides, which is the order in which a load applies them.
Value as_overrides(const Node& node, const Catalog& catalog) {
    Value all = Value::object();
    for (const auto& [key, value] : node.components().members()) {
        const ComponentEntry* const entry = catalog.find(key);
        if (entry && key != "prefab_instance" && !entry->type->derived) all.append("components." + key, value);
    }
    if (const Value& overrides = node.components()["prefab_instance"]["overrides"]; overrides.is_object())
        all.members().append_range(overrides.members());
    // spawn_prefab knows only the entities of the copy.
    for_each_link(all, [](Value& link) { link = {}; });
    return all;
}

} // namespace

Preview::Preview(Document& document, Module game) : game_(game) {
    rebuild(document);
}

void Preview::rebuild(Document& document) {
    document.take_changes();
    instance_ = std::make_unique<Instance>(document, game_);
    document.use_catalog(instance_->app().catalog());
    if (const Entity listening = world().find_system("ScriptsListen")) world().disable(listening);
    owes_rebuild_ = false;
    ++generation_;
    reload(document);
}

bool Preview::update(Document& document) {
    Document::Changes changes = document.take_changes();
    const Value &project = document.contents().project, &built = mirrored_.project;
    owes_rebuild_ = owes_rebuild_ || project.is_null() != built.is_null() || project["packages"] != built["packages"] ||
                    project["component_definitions"] != built["component_definitions"];
    if (changes.everything || (owes_rebuild_ && !document.in_step())) return rebuild(document), true;

    if (changes.project && !owes_rebuild_) {
        instance_->read_project(document);
        if (instance_->project_) instance_->app().resource<Project>("project") = *instance_->project_;
    }
    const bool changed = changes.project || changes.structure || !changes.nodes.empty();
    const bool is_small = document.contents().order.size() <= reloaded_up_to;
    const auto needs_loading = [&](NodeId id) {
        const Node *const now = document.find(id), *const was = mirrored_.find(id);
        return !now || !was || is_prefab_copy(*now) || is_prefab_copy(*was) || now->name() != was->name() ||
               now->components().is_object() != was->components().is_object() ||
               (now->components().is_object() &&
                now->components().members().size() != was->components().members().size());
    };
    owes_reload_ = is_small && (owes_reload_ || changes.structure || (changed && !instance_->problems_.empty()) ||
                                std::ranges::any_of(changes.nodes, needs_loading));
    if (owes_reload_ && !document.in_step()) return reload(document), true;
    if (!changed) return false;
    std::ranges::sort(changes.nodes);
    changes.nodes.erase(std::ranges::unique(changes.nodes).begin(), changes.nodes.end());
    // The load that is owed will list the problems, and until then they should not flicker.
    if (!owes_reload_)
        std::erase_if(instance_->problems_, [&](const Message& problem) {
            return std::ranges::binary_search(changes.nodes, problem.about.node);
        });
    mirror(document, changes.nodes, !owes_reload_);
    show();
    return true;
}

void Preview::reload(const Document& document) {
    const auto clear = [&] {
        for (const Entity entity : world().entities()) world().despawn(entity);
    };
    owes_reload_ = false;
    clear();
    if (instance_->load(document)) {
        mirrored_ = document.contents();
        ++revision_;
        return;
    }
    // A system that throws as the load ends leaves the entities behind.
    clear();
    mirrored_ = {.project = document.contents().project};
    set_prefab_folder(world(), document.root().folder);
    if (instance_->project_) instance_->app().resource<Project>("project") = *instance_->project_;
    order_next_slots(world(), document.contents().order.size());
    mirror(document, document.contents().order, false);
    show();
}

void Preview::mirror(const Document& document, std::span<const NodeId> nodes, bool reports) {
    const Contents& contents = document.contents();
    mirrored_.nodes.resize(contents.nodes.size());

    // First every entity exists and none has a stale parent, so that references resolve and no cycle forms on the way.
    std::vector<Entity> stale;
    std::vector<NodeId> orphans;
    for (const NodeId id : nodes) {
        const Node *const was = mirrored_.find(id), *const now = contents.find(id);
        if (was && now && !is_prefab_copy(*was) && !is_prefab_copy(*now)) {
            if (was->parent == now->parent) continue;
            world().set_parent(instance_->entity_of({id}), {});
            orphans.push_back(id);
            continue;
        }
        if (was) stale.push_back(instance_->entity_of({id}));
        instance_->unbind(id);
        mirrored_.nodes[static_cast<std::size_t>(id)] = nullptr;
        if (!now) continue;
        spawn(id, *now);
        orphans.push_back(id);
        if (was) orphans.append_range(document.children(id));
    }
    for (const NodeId id : orphans)
        world().set_parent(instance_->entity_of({id}), instance_->entity_of({contents.find(id)->parent}));
    for (const Entity entity : stale) world().despawn(entity);

    for (const NodeId id : nodes) {
        if (const Node* const now = contents.find(id)) set_components(id, mirrored_.find(id), *now, reports);
        mirrored_.nodes[static_cast<std::size_t>(id)] = contents.nodes[static_cast<std::size_t>(id)];
    }
}

void Preview::spawn(NodeId id, const Node& node) {
    Entity entity;
    if (const Value& prefab = node.components()["prefab_instance"]["prefab_id"];
        is_prefab_copy(node) && prefab.is_string()) {
        entity = spawn_prefab(world(), prefab.string(), as_overrides(node, instance_->app().catalog())).entity;
        if (!entity) entity = spawn_prefab(world(), prefab.string()).entity;
    }
    instance_->bind(id, entity ? entity : world().spawn_by_id({}));
    if (entity) instance_->bind_parts(id);
}

void Preview::set_components(NodeId id, const Node* before, const Node& node, bool reports) {
    const Entity entity = instance_->entity_of({id});
    const Catalog& catalog = instance_->app().catalog();
    const bool is_expanded_copy = is_prefab_copy(node) && world().has<PrefabInstance>(entity);
    if (!node.name().empty() && world().name(entity) != node.name())
        world().set(entity, Name{std::string(node.name())});
    if (is_expanded_copy) return;
    if (node.name().empty()) world().remove<Name>(entity);

    if (before && before->components().is_object())
        for (const reflect::Member& component : before->components().members())
            if (const ComponentEntry* entry = catalog.find(component.key);
                entry && !node.components().find(component.key))
                world().remove_by_id(entity, entry->id);
    if (!node.components().is_object()) return;
    for (const auto& [key, value] : node.components().members()) {
        const ComponentEntry* const entry = catalog.find(key);
        if (!entry || entry->type->derived) continue;
        // One that has an error is not in the world, so it is read again, and its error stays listed.
        const Value* const old = before ? before->components().find(key) : nullptr;
        if (old && *old == value && world().read_by_id(entity, entry->id)) continue;
        reflect::Object object(*entry->type);
        const auto resolve = [&](const Value& link) { return instance_->entity_of({linked_node(link)}); };
        const std::vector<std::string> errors = errors_in(decode(object, value, catalog, resolve));
        if (errors.empty())
            put_component(world(), entity, entry->id, object);
        else
            world().remove_by_id(entity, entry->id);
        for (const std::string& error : errors)
            if (reports)
                instance_->problems_.push_back(
                    {log::Level::Error,
                     std::format("entity {}, {}: {}", reflect::quote(node.name()), key, error),
                     {id}});
    }
}

void Preview::show() {
    ++revision_;
    try {
        instance_->app().finish_load();
    } catch (const std::exception& error) {
        log::error("the scene cannot be shown: {}", error.what());
    }
}

} // namespace orrery::editor
