#include "editing/project_edits.hpp"

#include "document/codec.hpp"
#include "document/references.hpp"
#include "document/source_file.hpp"
#include "document/values.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/unsaved.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr std::string_view definitions_key = "component_definitions";

std::vector<std::string> project_errors(const Value& project) {
    Diagnostics diagnostics;
    if (const auto json = JsonDocument::parse(to_json(project), {})) read_project(*json, {}, diagnostics);
    std::vector<std::string> errors;
    for (const Diagnostic& one : diagnostics)
        if (one.severity == Severity::Error) errors.push_back(one.message);
    return errors;
}

Outcome check_project_editable(Context& context) {
    if (context.has_game()) return std::unexpected("stop the game to change the project");
    if (!context.document().project_unreadable().empty())
        return std::unexpected("the project's file could not be read; mend it in a text editor");
    return {};
}

Outcome store_project(Context& context, std::string_view label, Value project) {
    if (Outcome editable = check_project_editable(context); !editable) return editable;
    const Value& before = context.document().contents().project;
    const std::vector<std::string> errors = project_errors(project), known = project_errors(before);
    for (const std::string& error : errors)
        if (errors.size() > known.size() && !std::ranges::contains(known, error))
            return std::unexpected(error.substr(error.contains(": ") ? error.find(": ") + 2 : 0));
    const OneStep step(context.document(), label);
    context.document().set_project(std::move(project));
    return {};
}

Value* item_under(Value* owner, std::string_view key, std::size_t index) {
    Value* const list = owner ? owner->find(key) : nullptr;
    return list && list->is_list() && index < list->items().size() && list->items()[index].is_object()
               ? &list->items()[index]
               : nullptr;
}

std::string name_in(const Value& item) {
    return item["name"].is_string() ? item["name"].string() : "";
}

const Value& item_named(const Value& list, std::string_view name) {
    static const Value none;
    if (list.is_list())
        for (const Value& item : list.items())
            if (item["name"] == name) return item;
    return none;
}

void append_named(Value& owner, std::string_view key, std::string_view stem, Value::Members rest) {
    if (!owner[key].is_list()) set_before(owner, key, Value::list(), {});
    std::string name(stem);
    for (int number = 2; !item_named(owner[key], name).is_null(); ++number) name = std::format("{}{}", stem, number);
    rest.insert(rest.begin(), {"name", name});
    owner.find(key)->items().emplace_back(std::move(rest));
}

Value saved_definitions(const Document& document) {
    const auto saved =
        read_file(document.project_file()).and_then([](std::string bytes) { return read_json(std::move(bytes), {}); });
    return saved ? (*saved)[definitions_key] : Value();
}

/// The definition as it was saved, under its present name or an earlier one.
const Value& saved_as(const Value& saved, const Value& definition) {
    if (const Value& former = definition["formerly"]; former.is_list())
        for (const Value& name : former.items())
            if (name.is_string() && !item_named(saved, name.string()).is_null())
                return item_named(saved, name.string());
    return item_named(saved, name_in(definition));
}

void rename_item(Value& item, std::string_view name, bool was_saved) {
    Value::List former = item["formerly"].is_list() ? item["formerly"].items() : Value::List();
    if (was_saved && !std::ranges::contains(former, item["name"])) former.push_back(item["name"]);
    std::erase(former, Value(name));
    item.set("name", name);
    if (former.empty())
        erase_key(item, "formerly");
    else
        item.set("formerly", std::move(former));
}

void rename_key(Value& object, std::string_view from, std::string_view to) {
    apply_edit(object, {{from}, to, ValueEdit::Action::Rename});
}

/// Stores the project, and calls `change` with the `components` of each entity that has that one.
Outcome store_with_uses(Context& context, std::string_view label, Value project, const std::string& component,
                        const std::function<void(Value& components)>& change) {
    Document& document = context.document();
    const OneStep step(document, label);
    if (Outcome stored = store_project(context, label, std::move(project)); !stored) return stored;
    for (const NodeId id : document.contents().order) {
        if (!document.find(id)->components().find(component)) continue;
        Node node = *document.find(id);
        change(*node.json.find("components"));
        document.replace(id, std::move(node));
    }
    return {};
}

Outcome check_name(std::string_view name) {
    if (name.empty() || name.find_first_of(".[]") != name.npos)
        return std::unexpected("a name cannot be empty, or have a dot or a bracket");
    return {};
}

const std::unexpected<std::string> no_such_definition("the project has no such definition");

} // namespace

const reflect::Type& stored_type(FieldType type) {
    static const auto types = [] {
        std::vector<const reflect::Type*> all;
        for (const reflect::Enumerator& each : reflect::type_of<FieldType>().enumerators) {
            all.resize(std::max(all.size(), static_cast<std::size_t>(each.value) + 1));
            const ComponentDefinition sample{"Sample", {{"field", static_cast<FieldType>(each.value)}}};
            all[static_cast<std::size_t>(each.value)] = sample.build().fields[0].type;
        }
        return all;
    }();
    return *types[static_cast<std::size_t>(type)];
}

Value shown_project(Context& context) {
    return effective(reflect::type_of<Project>(), context.document().contents().project, context.app().catalog());
}

Outcome edit_project(Context& context, const ValueEdit& edit) {
    Value project = context.document().contents().project, edited = shown_project(context);
    if (!apply_edit(edited, edit)) return std::unexpected("the project has no such setting");
    if (edit.path.size() > 1 && edit.path[0] == "settings") object_under(project, "settings");
    write_edit(project, edited, edit);
    return store_project(context, "Edit Project", std::move(project));
}

Outcome create_project(Context& context) {
    const std::filesystem::path& file = context.document().file();
    if (!context.document().contents().project.is_null()) return {};
    if (file.empty()) return std::unexpected("save the scene first; the project goes in its folder");
    Value project = Value::Members{{"name", file.parent_path().filename().string()}};
    if (!context.document().contents().is_prefab) project.set("default_scene", file.filename().string());
    return store_project(context, "Create Project", std::move(project));
}

Outcome add_definition(Context& context) {
    Value project = context.document().contents().project;
    append_named(project, definitions_key, "Component", {{"fields", Value::list()}});
    return store_project(context, "Add Definition", std::move(project));
}

Outcome add_action(Context& context) {
    Value project = context.document().contents().project;
    append_named(object_under(project, "settings"), "input_actions", "action", {{"keys", Value::list()}});
    return store_project(context, "Add Action", std::move(project));
}

Outcome rename_definition(Context& context, std::size_t index, std::string_view name) {
    Value project = context.document().contents().project;
    Value* const definition = item_under(&project, definitions_key, index);
    if (!definition) return no_such_definition;
    if (Outcome named = check_name(name); !named) return named;
    const std::string old = name_in(*definition);
    if (old == name) return {};
    if (context.app().world().find_component(name) != ComponentId::None)
        return std::unexpected("there is already a component " + reflect::quote(name));
    rename_item(*definition, name, !item_named(saved_definitions(context.document()), old).is_null());
    return store_with_uses(context, "Rename Definition", std::move(project), old,
                           [&](Value& components) { rename_key(components, old, name); });
}

Outcome remove_definition(Context& context, std::size_t index) {
    Value project = context.document().contents().project;
    const Value* const definition = item_under(&project, definitions_key, index);
    if (!definition) return no_such_definition;
    const std::string name = name_in(*definition);
    // One that clashes with a built-in or another definition must not take that one's values with it.
    const ComponentEntry* const entry = context.app().catalog().find(name);
    apply_edit(project, {{definitions_key, index}, {}, ValueEdit::Action::Erase});
    const bool owns_values = entry && entry->package.empty() && entry->type->category == "Custom" &&
                             item_named(project[definitions_key], name).is_null();
    return store_with_uses(context, "Remove Definition", std::move(project), name, [&](Value& components) {
        if (owns_values) erase_key(components, name);
    });
}

Outcome add_field(Context& context, std::size_t index) {
    Value project = context.document().contents().project;
    Value* const definition = item_under(&project, definitions_key, index);
    if (!definition) return no_such_definition;
    append_named(*definition, "fields", "field", {{"field_type", "Float"}});
    return store_project(context, "Add Field", std::move(project));
}

Outcome rename_field(Context& context, std::size_t index, std::size_t place, std::string_view name) {
    Value project = context.document().contents().project;
    Value* const definition = item_under(&project, definitions_key, index);
    Value* const field = item_under(definition, "fields", place);
    if (!field) return no_such_definition;
    if (Outcome named = check_name(name); !named) return named;
    const std::string component = name_in(*definition), old = name_in(*field);
    if (old == name) return {};
    const Value saved = saved_definitions(context.document());
    rename_item(*field, name, !item_named(saved_as(saved, *definition)["fields"], old).is_null());
    return store_with_uses(context, "Rename Field", std::move(project), component,
                           [&](Value& components) { rename_key(*components.find(component), old, name); });
}

Outcome retype_field(Context& context, std::size_t index, std::size_t place, FieldType type) {
    Value project = context.document().contents().project;
    Value* const definition = item_under(&project, definitions_key, index);
    Value* const field = item_under(definition, "fields", place);
    if (!field) return no_such_definition;
    const std::string component = name_in(*definition), name = name_in(*field);
    const auto drop_misfit = [&](Value& owner, std::string_view key) {
        reflect::Object object(stored_type(type));
        const bool fits = type == FieldType::Reference
                              ? has_links(owner[key])
                              : errors_in(decode(object, owner[key], context.app().catalog())).empty();
        if (!fits) erase_key(owner, key);
    };
    field->set("field_type", encode(reflect::type_of<FieldType>(), &type));
    drop_misfit(*field, "default_value");
    return store_with_uses(context, "Change Field Type", std::move(project), component,
                           [&](Value& components) { drop_misfit(*components.find(component), name); });
}

Outcome remove_field(Context& context, std::size_t index, std::size_t place) {
    Value project = context.document().contents().project;
    Value* const definition = item_under(&project, definitions_key, index);
    Value* const field = item_under(definition, "fields", place);
    if (!field) return no_such_definition;
    const std::string component = name_in(*definition), name = name_in(*field);
    apply_edit(*definition, {{"fields", place}, {}, ValueEdit::Action::Erase});
    return store_with_uses(context, "Remove Field", std::move(project), component,
                           [&](Value& components) { erase_key(*components.find(component), name); });
}

} // namespace orrery::editor
