// orrery.lua, for lua-language-server
#include "listings/listings.hpp"
#include "script_types.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::cli {
namespace {

/// Ends a line. After a `#`, no text is taken for an annotation.
std::string remark(std::string_view doc) {
    return (doc.empty() ? "" : " # " + reflect::printable(doc)) + '\n';
}

std::string comment(std::string_view doc) {
    return doc.empty() ? "" : (doc.starts_with('@') ? "---\\" : "---") + reflect::printable(doc) + '\n';
}

std::string components(const App& app, ScriptTypes& types) {
    std::string classes, values = "---Each component as a script gives it.\n---@class Orrery.ComponentValues\n";
    std::vector<std::string> names;
    for (const ComponentEntry* entry : public_components(app)) {
        names.push_back(literal(entry->key));
        const std::vector<const reflect::Field*> fields = script_fields(*entry->type, Flow::Given);
        const bool is_plain = types.key(entry->key) == entry->key;
        const std::string name = "Orrery.component." + (is_plain ? entry->key : '_' + std::to_string(names.size()));
        values += "---@field " + types.key(entry->key) + "? " +
                  (fields.empty() ? types.of(*entry->type, Flow::Given) : name) + remark(entry->type->doc);
        if (fields.empty()) continue;
        classes += comment(entry->type->doc) + "---@class " + name + '\n';
        for (const reflect::Field* field : fields)
            classes += "---@field " + types.key(field->name) + "? " + types.of_field(*field->type, Flow::Given) +
                       remark(field->doc);
        classes += '\n';
    }
    return "---@alias Orrery.ComponentName " + (names.empty() ? "string" : join(names, " | ")) + "\n\n" + classes +
           values +
           "\n---@class Orrery.NewEntity: Orrery.ComponentValues\n---@field name? string\n"
           "---@field parent? Entity | string\n";
}

/// One signature for each component, so that an editor completes its fields.
std::string overloads(const App& app, const ScriptCommand& command, ScriptTypes& types) {
    std::string out;
    if (sets_a_field(command))
        out = "---@overload fun(entity: Entity, component: Orrery.ComponentName, values: table)\n";
    for (const ComponentEntry* entry : public_components(app)) {
        std::vector<std::string> fields;
        for (const reflect::Field* field : script_fields(*entry->type, Flow::Got))
            fields.push_back(literal(field->name));
        if (fields.empty()) continue;
        out += "---@overload fun(entity: Entity, component: " + literal(entry->key) + ", field: " + join(fields, " | ");
        for (std::size_t i = 3; i < command.parameters.size(); ++i)
            out += ", " + types.parameter_name(command.parameters[i].name) + ": " +
                   types.of(command, command.parameters[i]);
        out += command.results.empty() ? ")\n" : "): any\n";
    }
    return out;
}

std::string function(const App& app, const ScriptCommand& command, ScriptTypes& types) {
    std::string out = '\n' + comment(command.doc);
    std::vector<std::string> names;
    for (const ScriptParameter& parameter : command.parameters) {
        names.push_back(parameter.rest ? "..." : types.parameter_name(parameter.name));
        out += "---@param " + names.back() + (parameter.optional ? "? " : " ") + types.of(command, parameter) + '\n';
    }
    // Where all are optional, a check of the first is enough.
    const bool all_or_none = std::ranges::all_of(command.results, &ScriptParameter::optional);
    for (const ScriptParameter& result : command.results) {
        const std::string type = types.of(*result.type, Flow::Got);
        const bool may_be_nil = result.optional && (!all_or_none || &result == command.results.data());
        out += "---@return " + (may_be_nil ? types.or_none(type) : type) + '\n';
    }
    if (names_a_field(command)) out += overloads(app, command, types);
    const std::string key = types.key(command.name);
    return out + (key == command.name ? "function " + command.full_name() : command.space + key + " = function") + '(' +
           join(names, ", ") + ") end\n";
}

} // namespace

std::string lua_annotations(App& app) {
    ScriptTypes types(Dialect::Lua);
    const ScriptApi& api = ScriptApi::of(app);
    std::string out =
        "---@meta\n"
        "-- Written by `orrery definitions`. Run that again when the project's components or packages change.\n\n"
        "---An entity's id. It stays dead once the entity is despawned.\n"
        "---@alias Entity integer\n\n"
        "---@alias Orrery.Key " +
        key_literals() + "\n\n" + components(app, types);
    for (const ScriptCallback& callback : api.callbacks()) {
        out += '\n' + comment(callback.doc) + "---@alias Orrery." + callback.name + " fun(entity: Entity";
        for (const ScriptParameter& parameter : callback.parameters)
            out += ", " + types.parameter_name(parameter.name) + (parameter.optional ? "?: " : ": ") +
                   types.of(*parameter.type, Flow::Got);
        out += ")\n";
    }
    for (const auto& space : commands_by_space(api)) {
        out += "\n---@class Orrery.commands." + space[0]->space + '\n' + space[0]->space + " = {}\n";
        for (const ScriptCommand* command : space) out += function(app, *command, types);
    }
    return out;
}

} // namespace orrery::cli
