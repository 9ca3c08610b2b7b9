#include "editing/components.hpp"

#include "document/codec.hpp"
#include "document/references.hpp"
#include "document/source_file.hpp"
#include "document/values.hpp"
#include "editing/live_edits.hpp"
#include "editing/overrides.hpp"
#include "play/play_session.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/math.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/packages.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

std::vector<std::string> errors_of(const ComponentEntry& entry, const Value& value, const Catalog& catalog) {
    reflect::Object object(*entry.type);
    return errors_in(decode(object, value, catalog));
}

/// A component that is wrong already must stay open to the edits that mend it, one field at a time.
Outcome check_no_worse(const ComponentEntry& entry, const Value& before, const Value& after, const Catalog& catalog) {
    const std::vector<std::string> errors = errors_of(entry, after, catalog);
    if (errors.empty()) return {};
    const std::vector<std::string> known = errors_of(entry, before, catalog);
    if (errors.size() <= known.size()) return {};
    const auto fresh =
        std::ranges::find_if(errors, [&](const auto& one) { return !std::ranges::contains(known, one); });
    return std::unexpected(fresh == errors.end() ? errors.front() : *fresh);
}

/// A transform's rotation has three forms. This keeps the one that the file has while that can say it.
void choose_rotation_form(ValueEdit& edit, const Value& written) {
    const Vec3 degrees = *edit.degrees;
    if (written["rotation_degrees"].is_null() && written["rotation"].is_list()) return;
    if (written["rotation_degrees"].is_null() && written["rotation"].is_number() && degrees.x == 0 && degrees.y == 0)
        edit.value = glm::radians(degrees.z);
    else
        edit = {{"rotation_degrees"}, Value::List{degrees.x, degrees.y, degrees.z}};
}

/// The other keys under which a file may give the same field.
std::vector<std::string> rivals_of(const ComponentEntry& entry, std::string_view field) {
    if (entry.key == "transform" && field.starts_with("rotation"))
        return {field == "rotation" ? "rotation_degrees" : "rotation"};
    const reflect::Field* const found = entry.type->find(field);
    return found ? found->former_names : std::vector<std::string>();
}

void store_node(Context& context, NodeId id, Node node, const ComponentEntry* entry) {
    Document& document = context.document();
    document.replace(id, std::move(node));
    Value header = document.contents().header;
    if (!entry || entry->package.empty() || document.contents().is_prefab ||
        header["version"].to_signed().value_or(1) >= scene_version_for_packages)
        return;
    set_before(header, "version", scene_version_for_packages, "entities");
    document.set_header(std::move(header));
}

Outcome edit_running(Context& context, Handle handle, const ShownComponent& shown, ValueEdit edit) {
    const reflect::Type& type = *shown.entry->type;
    const bool has_field = !type.transparent && !edit.path.empty() && edit.path[0].is_string();
    Value edited = shown.value;
    if (edit.action == ValueEdit::Action::Reset)
        edited = effective(type, {}, context.app().catalog());
    else if (!apply_edit(edited, edit))
        return std::unexpected("there is no such field now");
    if (has_field) edited = Value::Members{{edit.path[0].string(), edited[edit.path[0].string()]}};
    return set_live(context, context.entity_of(handle), shown.key, std::move(edited));
}

Outcome edit_document(Context& context, Handle handle, const ShownComponent& shown, ValueEdit edit) {
    const Catalog& catalog = context.app().catalog();
    const ComponentEntry& entry = *shown.entry;
    const bool resets = edit.action == ValueEdit::Action::Reset;
    if (entry.key == "transform" && edit.degrees) choose_rotation_form(edit, shown.written);
    const bool has_field = !entry.type->transparent && !edit.path.empty() && edit.path[0].is_string();
    const std::string field = has_field ? edit.path[0].string() : "";
    // A position that is written as [x, y] stays so while z does not change.
    if (const Value& short_form = shown.written[field];
        edit.path.size() == 1 && handle.part == 0 && short_form.is_list() && short_form.items().size() == 2 &&
        edit.value.is_list() && edit.value.items().size() == 3 && entry.type->find(field) &&
        entry.type->find(field)->type->kind == reflect::Kind::Vector && !comes_from_world(context, handle, entry.key) &&
        edit.value.items()[2] == shown.value[field].items()[2])
        edit.value.items().pop_back();

    Value edited = shown.value;
    if (!resets && !apply_edit(edited, edit))
        return std::unexpected(edit.action == ValueEdit::Action::Rename ? "that name is taken"
                                                                        : "there is no such field");
    for (const std::string& rival : rivals_of(entry, field)) erase_key(edited, rival);
    const bool from_world = comes_from_world(context, handle, entry.key);
    if (Outcome checked = from_world ? check_no_worse(entry, shown.value, edited, catalog) : Outcome(); !checked)
        return checked;

    Node node = *context.document().find(handle.node);
    const Overrides overrides(context, handle, entry.key);
    bool was_overridden = (handle.part == 0 || resets) && overrides.erase(node, field);
    for (const std::string& rival : rivals_of(entry, field))
        was_overridden = overrides.erase(node, rival) || was_overridden;
    if (handle.part != 0) {
        if (!resets) overrides.set(node, field, has_field ? edited[field] : edited);
    } else {
        const std::string key = key_in(node, entry.key, catalog);
        const Value before = node.components()[key];
        Value written = before;
        for (const std::string& rival : rivals_of(entry, field)) erase_key(written, rival);
        if (resets && has_field)
            erase_key(written, field);
        else if (resets)
            written = entry.type->transparent ? effective(*entry.type, {}, catalog) : Value::object();
        else
            write_edit(written, edited, edit);
        // What was written may be in a form that takes no partial change.
        if (!resets && has_field && (was_overridden || !check_no_worse(entry, before, written, catalog)))
            written.set(field, edited[field]);
        if (Outcome checked = from_world ? Outcome() : check_no_worse(entry, before, written, catalog); !checked)
            return checked;
        if (written != before) object_under(node.json, "components").set(key, std::move(written));
    }
    const OneStep step(context.document(), resets ? "Reset " + (has_field ? field : entry.key) : "Edit " + entry.key);
    store_node(context, handle.node, std::move(node), &entry);
    return {};
}

} // namespace

Outcome check_editable(Context& context) {
    if (context.play().busy()) return std::unexpected("the game is busy; stop it to edit");
    if (!context.document().unreadable().empty())
        return std::unexpected("the file could not be read; mend it in a text editor, and it will open");
    return {};
}

Outcome edit_component(Context& context, Handle handle, std::string_view key, ValueEdit edit) {
    if (Outcome editable = check_editable(context); !editable) return editable;
    const auto shown = find_component(context, handle, key);
    if (!shown || !shown->entry) return std::unexpected("the entity has no component " + reflect::quote(key));
    return (context.has_game() ? edit_running : edit_document)(context, handle, *shown, std::move(edit));
}

Outcome add_component(Context& context, Handle handle, std::string_view key) {
    if (Outcome editable = check_editable(context); !editable) return editable;
    const Catalog& catalog = context.app().catalog();
    const ComponentEntry* const entry = catalog.find(key);
    if (!entry || entry->type->derived) return std::unexpected("there is no component " + reflect::quote(key));
    if (has_component(context, handle, key)) return {};
    const bool is_object = entry->type->kind == reflect::Kind::Struct && !entry->type->transparent;
    Value blank = is_object ? Value::object() : effective(*entry->type, {}, catalog);
    if (context.has_game()) return set_live(context, context.entity_of(handle), key, std::move(blank));
    if (!context.document().find(handle.node)) return std::unexpected("there is no such entity");
    if (handle.part != 0 && key == "prefab_instance")
        return std::unexpected("a prefab's child cannot become another prefab");

    Node node = *context.document().find(handle.node);
    if (handle.part != 0)
        Overrides(context, handle, entry->key).set(node, {}, std::move(blank));
    else
        object_under(node.json, "components").set(entry->key, std::move(blank));
    const OneStep step(context.document(), "Add " + entry->key);
    store_node(context, handle.node, std::move(node), entry);
    return {};
}

Outcome remove_component(Context& context, Handle handle, std::string_view key) {
    if (Outcome editable = check_editable(context); !editable) return editable;
    if (context.has_game()) return remove_live(context, context.entity_of(handle), key), Outcome();
    if (!context.document().find(handle.node)) return std::unexpected("there is no such entity");
    Node node = *context.document().find(handle.node);
    bool removed = Overrides(context, handle, key).erase(node, {});
    if (Value* const components = node.json.find("components"); components && handle.part == 0)
        removed = erase_key(*components, key_in(node, key, context.app().catalog())) || removed;
    if (!removed && has_component(context, handle, key))
        return std::unexpected("it comes from the prefab; open that to remove it");
    const OneStep step(context.document(), "Remove " + std::string(key));
    store_node(context, handle.node, std::move(node), nullptr);
    return {};
}

std::string component_text(Context& context, Handle handle, std::string_view key) {
    const Node* const node = context.document().find(handle.node);
    Value value = node ? node->components()[key_in(*node, key, context.app().catalog())] : Value();
    if (has_links(value)) {
        const Directory directory(context.document().contents());
        for_each_link(value, [&](Value& link) { directory.unlink(link); });
    }
    return value.is_null() ? "{}" : to_json(value);
}

Outcome set_component_text(Context& context, Handle handle, std::string_view key, std::string_view text) {
    if (Outcome editable = check_editable(context); !editable) return editable;
    if (context.has_game() || !handle.is_node() || !context.document().find(handle.node))
        return std::unexpected("only the scene's own entities can be edited as text");
    auto value = read_json(std::string(text), {});
    if (!value) return std::unexpected(std::format("line {}: {}", value.error().line, value.error().message));
    forget_origins(*value);
    const Catalog& catalog = context.app().catalog();
    const ComponentEntry* const entry = catalog.find(key);
    if (const auto errors = entry ? errors_of(*entry, *value, catalog) : std::vector<std::string>(); !errors.empty())
        return std::unexpected(errors.front());

    Node node = *context.document().find(handle.node);
    Value& components = object_under(node.json, "components");
    components.set(key_in(node, key, catalog), *std::move(value));
    const Directory directory(context.document().contents());
    for_each_reference(components, catalog, [&](Value& written) { directory.link(written); });
    const OneStep step(context.document(), "Edit " + std::string(key));
    store_node(context, handle.node, std::move(node), entry);
    return {};
}

Value reference_to(const Context& context, Handle handle) {
    if (context.has_game()) return context.entity_of(handle) ? live_reference(context.entity_of(handle)) : Value();
    return handle.is_node() ? link_to(handle.node) : Value();
}

Handle referred_by(const Context& context, const Value& reference) {
    if (const NodeId node = linked_node(reference); context.document().find(node)) return {node};
    return context.handle_of(live_target(reference));
}

} // namespace orrery::editor
