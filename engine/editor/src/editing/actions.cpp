#include "editing/actions.hpp"

#include "document/edits.hpp"
#include "document/preview.hpp"
#include "editing/asset_files.hpp"
#include "editing/components.hpp"
#include "editing/live_edits.hpp"
#include "editing/new_files.hpp"
#include "editing/pose.hpp"

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

bool accepted(Context& context, const Outcome& outcome, Handle about = {}) {
    if (!outcome) context.console().add(log::Level::Warning, "Not done: " + outcome.error() + '.', about);
    return outcome.has_value();
}

bool may_edit(Context& context) {
    return accepted(context, check_editable(context));
}

bool may_edit_document(Context& context) {
    return may_edit(context) &&
           accepted(context, context.has_game() ? std::unexpected("stop the game to do that") : Outcome());
}

std::vector<NodeId> selected_nodes(Context& context) {
    std::vector<NodeId> nodes;
    for (const Handle handle : context.selection().all())
        if (handle.is_node()) nodes.push_back(handle.node);
    return nodes;
}

/// The same, for an edit of the hierarchy. It says why some are left out.
std::vector<NodeId> nodes_to_restructure(Context& context) {
    std::vector<NodeId> nodes = selected_nodes(context);
    const Contents& contents = context.document().contents();
    if (nodes.empty() && !context.selection().empty())
        accepted(context, std::unexpected("that entity comes from a prefab; open the prefab to change its hierarchy"));
    else if (contents.is_prefab && std::ranges::contains(nodes, contents.order.front()))
        accepted(context, std::unexpected("a prefab has one root, which stays where it is"));
    return nodes;
}

bool fits_a_prefab(Context& context, NodeId root) {
    return levels_under(context.document(), root) <= max_prefab_levels ||
           accepted(context,
                    std::unexpected(std::format("a prefab may be {} entities deep at most", max_prefab_levels)));
}

/// Calls off the open step if it has made a prefab too deep to be saved.
bool keep_if_savable(Context& context) {
    const Contents& contents = context.document().contents();
    if (!contents.is_prefab || fits_a_prefab(context, contents.order.front())) return true;
    context.document().cancel();
    return false;
}

void select_nodes(Context& context, std::span<const NodeId> nodes) {
    if (nodes.empty()) return;
    context.selection().clear();
    for (const NodeId node : nodes) context.selection().add({node});
}

Value numbers_of(Vec3 vector) {
    return Value::List{vector.x, vector.y, vector.z};
}

} // namespace

Handle create_entity(Context& context, std::string_view name, Value components, Handle parent) {
    if (!may_edit(context)) return {};
    if (!components.is_object()) components = Value::object();
    if (context.has_game()) {
        spawn_live(context, std::string(name), std::move(components), context.entity_of(parent));
        return {};
    }
    const OneStep step(context.document(), "Create Entity");
    const Handle made{add_node(context.document(), name, std::move(components), parent.node)};
    if (!keep_if_savable(context)) return {};
    context.selection().set(made);
    return made;
}

Handle create_from_asset(Context& context, std::string_view path, Vec3 position, Handle parent) {
    const auto shown_by = [&](const char* key, const char* field) {
        const Value placed = position.z == 0 ? Value(Value::List{position.x, position.y}) : numbers_of(position);
        return create_entity(
            context, std::filesystem::path(path).stem().string(),
            Value::Members{{"transform", Value::Members{{"position", placed}}}, {key, Value::Members{{field, path}}}},
            parent);
    };
    switch (kind_of_file(path)) {
    case AssetKind::Image:
    case AssetKind::Atlas: return shown_by("sprite", "texture_id");
    case AssetKind::Model: return shown_by("mesh_3d", "source");
    case AssetKind::Map: return shown_by("tilemap", "source");
    case AssetKind::Sound: return shown_by("audio_source", "clip_id");
    case AssetKind::Script: return shown_by("script", "source_path");
    case AssetKind::Particles: return shown_by("particle_emitter", "particle_source");
    case AssetKind::Prefab:
        if (context.document().root().find(path) != context.document().file())
            return shown_by("prefab_instance", "prefab_id");
        accepted(context, std::unexpected("a prefab cannot hold a copy of itself"));
        return {};
    default: accepted(context, std::unexpected("no entity shows that kind of file; drag it to a field")); return {};
    }
}

void rename(Context& context, Handle handle, std::string_view name) {
    if (!may_edit(context)) return;
    if (context.has_game())
        change_live(context, context.entity_of(handle),
                    [text = std::string(name)](World& world, Entity entity) { world.set(entity, Name{text}); });
    else if (handle.is_node())
        rename_node(context.document(), handle.node, name);
    else
        accepted(context, std::unexpected("that entity comes from a prefab; open the prefab to rename it"), handle);
}

void reparent_selection(Context& context, Handle parent, Handle before) {
    if (!may_edit(context)) return;
    const World& world = context.app().world();
    const Entity new_parent = context.entity_of(parent);
    if (context.has_game()) {
        for (const Handle handle : context.selection().all())
            change_live(context, context.entity_of(handle), [new_parent](World& running, Entity entity) {
                const std::optional<Transform> kept = transform_under(running, entity, new_parent);
                running.set_parent(entity, new_parent);
                if (kept) running.set(entity, *kept);
            });
        return;
    }
    if (parent.part != 0) {
        accepted(context, std::unexpected("a prefab's child takes no others; open the prefab to add to it"), parent);
        return;
    }
    Document& document = context.document();
    const std::vector<NodeId> nodes = topmost(document, nodes_to_restructure(context));
    const OneStep step(document, "Move");
    if (!move_nodes(document, nodes, parent.node, before.node)) {
        accepted(context, std::unexpected("an entity cannot go under itself"), parent);
        return;
    }
    if (!keep_if_savable(context)) return;
    // The preview still has them where they were.
    for (const NodeId node : nodes) {
        const Entity under = context.entity_of({document.find(node)->parent});
        if (const auto kept = transform_under(world, context.entity_of({node}), under))
            set_transform(context, {node}, *kept);
    }
}

void duplicate_selection(Context& context) {
    if (may_edit_document(context))
        select_nodes(context, duplicate_nodes(context.document(), nodes_to_restructure(context)));
}

void delete_selection(Context& context) {
    if (!may_edit(context)) return;
    if (!context.has_game()) return remove_nodes(context.document(), nodes_to_restructure(context));
    for (const Handle handle : context.selection().all())
        change_live(context, context.entity_of(handle), [](World& world, Entity entity) { world.despawn(entity); });
    context.selection().clear();
}

void select_all(Context& context) {
    select_nodes(context, context.document().contents().order);
}

std::string copy_selection(Context& context) {
    return nodes_as_text(context.document(), selected_nodes(context));
}

void paste(Context& context, std::string_view text, Handle parent) {
    if (!may_edit_document(context)) return;
    const OneStep step(context.document(), "Paste");
    const auto pasted = paste_nodes(context.document(), text, parent.node);
    if (!pasted)
        accepted(context, std::unexpected("the clipboard holds no entities (" + pasted.error().message + ')'));
    else if (keep_if_savable(context))
        select_nodes(context, *pasted);
}

void save_as_prefab(Context& context, Handle handle) {
    if (!context.document().find(handle.node) || !fits_a_prefab(context, handle.node)) return;
    const std::string text = nodes_as_text(context.document(), {&handle.node, 1}, true);
    if (const auto path = write_new_file(context, "prefabs", context.label_of({handle.node}), "prefab", text))
        context.console().add(log::Level::Info, "Wrote " + *path + ". Drag it from Assets to place a copy.", handle);
}

void undo(Context& context) {
    if (!context.has_game()) select_nodes(context, context.document().undo());
}

void redo(Context& context) {
    if (!context.has_game()) select_nodes(context, context.document().redo());
}

void set_transform(Context& context, Handle handle, const Transform& transform) {
    const Entity entity = context.entity_of(handle);
    if (!entity || !may_edit(context)) return;
    const OneStep step(context.document(), "Edit transform");
    if (!accepted(context, add_component(context, handle, "transform"), handle)) return;
    const Transform* const present = std::as_const(context.app().world()).try_get<Transform>(entity);
    const Transform was = present ? *present : Transform();
    const auto set = [&](ValueEdit edit) {
        accepted(context, edit_component(context, handle, "transform", std::move(edit)), handle);
    };
    if (transform.position != was.position) set({{"position"}, numbers_of(transform.position)});
    if (const Quat turn = transform.rotation; turn != was.rotation)
        set({.path = {"rotation"},
             .value = Value::List{turn.x, turn.y, turn.z, turn.w},
             .degrees = rotation_to_degrees(turn)});
    if (transform.scale != was.scale) set({{"scale"}, numbers_of(transform.scale)});
}

} // namespace orrery::editor
