// From a project's `component_definitions` to registered components.
#include "component_definitions.hpp"

#include "report.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/math.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/project.hpp>

#include <set>

namespace orrery {
namespace {

using reflect::quote;
using reflect::Value;

const reflect::Type& stored_as(FieldType type) {
    switch (type) {
    case FieldType::Float: return reflect::type_of<float>();
    case FieldType::Int: return reflect::type_of<std::int64_t>();
    case FieldType::Bool: return reflect::type_of<bool>();
    case FieldType::String: return reflect::type_of<std::string>();
    case FieldType::Vector2: return reflect::type_of<Vec2>();
    case FieldType::Vector3: return reflect::type_of<Vec3>();
    case FieldType::Rgba: return reflect::type_of<Color>();
    case FieldType::Reference: break;
    }
    return reflect::type_of<Entity>();
}

// In scenes too, an empty name refers to nobody.
Value default_of(const FieldDefinition& field) {
    return field.field_type == FieldType::Reference && field.default_value == "" ? Value() : field.default_value;
}

/// Checks one definition against what was written for it. Values of the wrong type are left to the decoder to report.
class Checker {
public:
    Checker(std::size_t index, std::vector<reflect::Problem>& problems)
        : path_("component_definitions[" + std::to_string(index) + "]"), problems_(problems) {}

    /// False if it has an error of either kind.
    bool check(const ComponentDefinition& definition, const Value& written, std::set<std::string>& taken) {
        reflect::Decoder decoder;
        ComponentDefinition again;
        decoder.read(again, written);
        const std::size_t before = problems_.size();
        if (!definition.name.empty()) owner_ = "component " + quote(definition.name);
        check_name("", written, "component", taken);
        std::set<std::string> names;
        for (std::size_t i = 0; i < definition.fields.size(); ++i)
            check_field("fields[" + std::to_string(i) + "]", definition.fields[i], written["fields"].items()[i], names);
        return !decoder.failed() && problems_.size() == before;
    }

private:
    void refuse(std::string_view path, const Value& at, const std::string& message) {
        problems_.push_back(
            {Severity::Error, scene::join_path(path_, path), scene::locate(owner_, {}, message), at.origin()});
    }

    void check_name(const std::string& path, const Value& item, const std::string& what, std::set<std::string>& taken) {
        if (!item.is_object() && !item.is_null()) return;
        const Value& name = item["name"];
        if (name.is_null() || name == "")
            refuse(path, item, "a " + what + " needs a \"name\"");
        else if (name.is_string() && !taken.insert(name.string()).second)
            refuse(scene::join_path(path, "name"), name, "there is already a " + what + ' ' + quote(name.string()));
    }

    void check_field(const std::string& path, const FieldDefinition& field, const Value& written,
                     std::set<std::string>& names) {
        check_name(path, written, "field", names);
        for (const std::string& former : field.formerly)
            if (!names.insert(former).second)
                refuse(path + ".formerly", written["formerly"], "there is already a field " + quote(former));
        if (!written.is_object()) return;
        if (written["field_type"].is_null())
            return refuse(path, written,
                          "a field needs a \"field_type\": Float, Int, Bool, String, Vec2, Vec3, Color or Entity");

        reflect::Decoder decoder;
        FieldType type{};
        decoder.read(type, written["field_type"]);
        if (decoder.failed()) return;
        const Value initial = default_of(field);
        if (type == FieldType::Reference && !initial.is_null())
            decoder.expected("null, as only a scene can name an entity", initial);
        else
            decoder.read(stored_as(type), reflect::Object(stored_as(type)).data(), initial);
        for (const reflect::Problem& problem : decoder.problems)
            refuse(scene::join_path(path + ".default_value", problem.path), written["default_value"],
                   "for the field " + quote(field.name) + ", " + problem.message);
    }

    std::string path_, owner_;
    std::vector<reflect::Problem>& problems_;
};

bool was_built_like(const reflect::Type& present, const reflect::Type& built) {
    return present.lifecycle.construct == built.lifecycle.construct;
}

bool same_field(const reflect::Field& a, const reflect::Field& b) {
    return a.name == b.name && a.type == b.type && a.initial == b.initial && a.former_names == b.former_names;
}

/// Why it cannot be defined; empty if it now is.
std::string define(App& app, const ComponentDefinition& definition) try {
    reflect::Type type = definition.build();
    const ComponentId id = app.world().find_component(definition.name);
    if (id == ComponentId::None) {
        app.define_component(std::move(type));
        return {};
    }
    const ComponentEntry* const present = app.catalog().find(id);
    const bool from_package = present && !present->package.empty();
    if (!present || from_package || !was_built_like(*present->type, type))
        return (from_package ? "the package " + quote(present->package) : "the engine or the game") +
               " already has a component " + quote(definition.name) + "; choose another name";
    if (std::ranges::equal(present->type->fields, type.fields, same_field)) return {};
    return "the component " + quote(definition.name) +
           " is already defined with other fields, and cannot change while the game runs";
} catch (const std::invalid_argument& error) {
    return error.what();
}

/// A Project keeps no places, so the file is read once more to find them.
Diagnostics place(const Project& project, std::span<const std::pair<std::string, std::string>> refused) {
    const auto document = JsonDocument::open(project.file);
    Diagnostics diagnostics, ignored;
    const Value root = document ? document->read(ignored) : Value();
    const Value& written = root["component_definitions"];
    for (const auto& [name, reason] : refused) {
        const std::string message = "component_definitions: " + reason;
        diagnostics.push_back({.file = project.file.string(), .message = message});
        if (!written.is_list()) continue;
        const auto item = std::ranges::find_if(written.items(), [&](const Value& one) { return one["name"] == name; });
        if (item != written.items().end())
            diagnostics.back() = document->at((*item)["name"].origin(), Severity::Error, message);
    }
    return diagnostics;
}

} // namespace

void describe(reflect::Describe<FieldType>& type) {
    type.value("Vec2", FieldType::Vector2).value("Vec3", FieldType::Vector3);
    type.value("Color", FieldType::Rgba).value("Entity", FieldType::Reference);
}

// Hidden, so that saving a project adds neither key to a definition that does without.
void FieldDefinition::describe(reflect::Describe<FieldDefinition>& type) {
    type.field(&FieldDefinition::doc).hidden();
    type.field(&FieldDefinition::formerly).hidden();
}

void ComponentDefinition::describe(reflect::Describe<ComponentDefinition>& type) {
    type.field(&ComponentDefinition::doc).hidden();
    type.field(&ComponentDefinition::formerly).hidden();
}

reflect::Type ComponentDefinition::build() const {
    reflect::TypeBuilder builder(name);
    builder.category("Custom").doc(doc);
    for (const std::string& former : formerly) builder.formerly(former);
    for (const FieldDefinition& field : fields) {
        reflect::FieldOptions options = builder.field(field.name, stored_as(field.field_type), default_of(field));
        options.doc(field.doc);
        for (const std::string& former : field.formerly) options.formerly(former);
    }
    return builder.build();
}

void scene::check_definitions(const Value& root, std::vector<ComponentDefinition>& definitions,
                              std::vector<reflect::Problem>& problems) {
    std::set<std::string> names;
    std::vector<ComponentDefinition> sound;
    for (std::size_t i = 0; i < definitions.size(); ++i)
        if (Checker(i, problems).check(definitions[i], root["component_definitions"].items()[i], names))
            sound.push_back(std::move(definitions[i]));
    definitions = std::move(sound);
}

Diagnostics define_components(App& app, const Project& project) {
    if (project.component_definitions.empty()) return {};
    // Loading a scene registers this, so its key must count as taken by now.
    app.component<KeptKeys>("kept_keys", Visibility::Internal);
    std::vector<std::pair<std::string, std::string>> refused;
    for (const ComponentDefinition& definition : project.component_definitions)
        if (std::string reason = define(app, definition); !reason.empty())
            refused.emplace_back(definition.name, std::move(reason));
    return refused.empty() ? Diagnostics() : place(project, refused);
}

} // namespace orrery
