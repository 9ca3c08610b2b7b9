#include "script_types.hpp"

#include "listings/own_form.hpp"

#include <orrery/app/key.hpp>
#include <orrery/components/color.hpp>
#include <orrery/reflect.hpp>

#include <algorithm>

namespace orrery::cli {
namespace {

using reflect::Kind;
using reflect::Type;

constexpr std::string_view lua_words =
    " and break do else elseif end false for function global goto if in local nil not "
    "or private protected public package repeat return then true until while ";
constexpr std::string_view typescript_words =
    " break case catch class const continue debugger default delete do else enum export extends false finally for "
    "function if import in instanceof new null return super switch this throw true try typeof var void while with ";

bool is_identifier(std::string_view name) {
    const auto letter = [](char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); };
    return !name.empty() && letter(name[0]) &&
           std::ranges::all_of(name, [&](char c) { return letter(c) || (c >= '0' && c <= '9'); });
}

std::string list_of(const std::string& element) {
    return (element.contains('|') ? '(' + element + ')' : element) + "[]";
}

} // namespace

std::string ScriptTypes::of(const Type& type, Flow flow) {
    if (type.name == reflect::type_of<Color>().name)
        return flow == Flow::Given ? "number[] | string" : lua_ ? "number[]" : "[number, number, number, number]";
    if (type.name == reflect::type_of<Key>().name) return "Orrery.Key";
    if ((!type.is_choice && has_own_form(type)) || std::ranges::contains(open_, &type)) return "any";
    open_.push_back(&type);
    std::string text = by_kind(type, flow);
    open_.pop_back();
    return text;
}

std::string ScriptTypes::of_field(const Type& type, Flow flow) {
    return type.kind == Kind::Entity ? or_none(flow == Flow::Given ? "Entity | string" : "Entity") : of(type, flow);
}

std::string ScriptTypes::of(const ScriptCommand& command, const ScriptParameter& parameter) {
    const Kind kind = parameter.type->kind;
    if (parameter.name == "component" && kind == Kind::String) return "Orrery.ComponentName";
    if (parameter.name == "field" && names_a_field(command)) return "string";
    if (parameter.name == "components" && kind == Kind::Any) return "Orrery.NewEntity";
    if (parameter.name == "keys" && command.space == "Entity") return "Orrery.ComponentName | Orrery.ComponentName[]";
    if (parameter.name == "key" && command.space == "Input") return "Orrery.Key";
    return of(*parameter.type, Flow::Given);
}

std::string ScriptTypes::or_none(const std::string& type) const {
    const char* const none = lua_ ? " | nil" : " | null";
    return type == "any" || type.ends_with(none) ? type : type + none;
}

std::string ScriptTypes::key(std::string_view name) const {
    if (!lua_) return is_identifier(name) && name != "new" ? std::string(name) : literal(name);
    return is_identifier(name) && parameter_name(std::string(name)) == name ? std::string(name)
                                                                            : '[' + literal(name) + ']';
}

std::string ScriptTypes::parameter_name(const std::string& name) const {
    return (lua_ ? lua_words : typescript_words).contains(' ' + name + ' ') ? name + '_' : name;
}

std::string ScriptTypes::by_kind(const Type& type, Flow flow) {
    std::vector<std::string> parts;
    switch (type.kind) {
    case Kind::Bool: return "boolean";
    case Kind::Integer: return lua_ ? "integer" : "number";
    case Kind::Float: return "number";
    case Kind::String: return "string";
    case Kind::Entity: return "Entity";
    case Kind::Enum:
        for (const reflect::Enumerator& each : type.enumerators) parts.push_back(literal(each.name));
        return parts.empty() ? "string" : join(parts, " | ");
    case Kind::Struct: return type.transparent ? of_field(*type.fields[0].type, flow) : record(type, flow);
    case Kind::List:
    case Kind::Array: return list_of(of(type.element(), flow));
    case Kind::Vector:
        parts.assign(type.count, "number");
        return lua_ || flow == Flow::Given || type.count > 4 ? "number[]" : '[' + join(parts, ", ") + ']';
    case Kind::Quaternion: return flow == Flow::Given ? "number | number[]" : "number[]";
    case Kind::Optional: return or_none(of(type.element(), flow));
    case Kind::Map: return (lua_ ? "table<string, " : "Record<string, ") + of(type.element(), flow) + '>';
    case Kind::Any:
    case Kind::Opaque: break;
    }
    return "any";
}

std::string ScriptTypes::record(const Type& type, Flow flow) {
    std::vector<std::string> members;
    for (const reflect::Field* field : script_fields(type, flow))
        members.push_back(key(field->name) + (flow == Flow::Given || type.is_choice ? "?: " : ": ") +
                          of_field(*field->type, flow));
    return members.empty() ? (lua_ ? "table" : "object") : '{' + join(members, ", ") + '}';
}

std::vector<const reflect::Field*> script_fields(const Type& type, Flow flow) {
    std::vector<const reflect::Field*> fields;
    if (type.transparent || (!type.is_choice && has_own_form(type))) return fields;
    for (const reflect::Field& field : type.fields)
        if (field.is_shown() && (flow == Flow::Got || !field.get || field.set)) fields.push_back(&field);
    return fields;
}

std::vector<const ComponentEntry*> public_components(const App& app) {
    std::vector<const ComponentEntry*> entries;
    for (const ComponentEntry& entry : app.catalog().components())
        if (entry.visibility == Visibility::Public) entries.push_back(&entry);
    return entries;
}

std::vector<std::vector<const ScriptCommand*>> commands_by_space(const ScriptApi& api) {
    std::vector<std::vector<const ScriptCommand*>> spaces;
    for (const ScriptCommand& command : api.commands()) {
        const auto space = std::ranges::find(spaces, command.space, [](const auto& each) { return each[0]->space; });
        (space == spaces.end() ? spaces.emplace_back() : *space).push_back(&command);
    }
    return spaces;
}

bool names_a_field(const ScriptCommand& command) {
    return command.parameters.size() > 2 && command.parameters[1].name == "component" &&
           command.parameters[2].name == "field";
}

bool sets_a_field(const ScriptCommand& command) {
    return names_a_field(command) && command.space == "Entity" && command.results.empty();
}

std::string literal(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') out += '\\';
        if (static_cast<unsigned char>(c) >= ' ')
            out += c;
        else
            out += {'\\', 'x', static_cast<char>('0' + c / 16), "0123456789abcdef"[c % 16]};
    }
    return out + '"';
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) out.append(&part == parts.data() ? "" : separator).append(part);
    return out;
}

std::string key_literals() {
    std::vector<std::string> names;
    for (const std::string_view name : key_names()) names.push_back(literal(name));
    return join(names, " | ");
}

} // namespace orrery::cli
