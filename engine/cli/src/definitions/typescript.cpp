// orrery.d.ts
#include "listings/listings.hpp"
#include "script_types.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::cli {
namespace {

std::string comment(std::string_view indent, std::string_view doc) {
    std::string text = reflect::printable(doc);
    for (std::size_t at = 0; (at = text.find("*/", at)) != std::string::npos;) text.insert(++at, " ");
    return text.empty() ? text : std::string(indent) + "/** " + text + " */\n";
}

std::string components(const App& app, ScriptTypes& types, Flow flow) {
    const char* const colon = flow == Flow::Given ? "?: " : ": ";
    std::string out;
    for (const ComponentEntry* entry : public_components(app)) {
        out += comment("        ", entry->type->doc) + "        " + types.key(entry->key) + colon;
        std::string members;
        for (const reflect::Field* field : script_fields(*entry->type, flow))
            members += comment("            ", field->doc) + "            " + types.key(field->name) + colon +
                       types.of_field(*field->type, flow) + ";\n";
        out += (members.empty() ? types.of(*entry->type, flow) : "{\n" + members + "        }") + ";\n";
    }
    return out;
}

std::string results(const ScriptCommand& command, ScriptTypes& types) {
    std::vector<std::string> all;
    const bool all_or_none = std::ranges::all_of(command.results, &ScriptParameter::optional);
    for (const ScriptParameter& result : command.results) {
        const std::string type = types.of(*result.type, Flow::Got);
        all.push_back(result.optional && !all_or_none ? types.or_none(type) : type);
    }
    if (all.empty()) return "void";
    const std::string type = all.size() == 1 ? all[0] : '[' + join(all, ", ") + ']';
    return all_or_none ? types.or_none(type) : type;
}

// The types of a component's fields follow from its name, so a wrong field or value is found in the editor.
std::string method(const ScriptCommand& command, ScriptTypes& types) {
    const auto& parameters = command.parameters;
    const bool has_component = std::ranges::contains(parameters, "component", &ScriptParameter::name);
    const bool has_field = names_a_field(command);
    std::vector<std::string> list;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const ScriptParameter& parameter = parameters[i];
        const bool is_any = parameter.type->kind == reflect::Kind::Any;
        std::string type = types.of(command, parameter);
        if (parameter.name == "component") type = "C";
        if (has_field && i == 2) type = "F";
        if (has_field && i == 3 && is_any) type = "Orrery.Field<Orrery.ComponentValues[C], F>";
        if (has_component && !has_field && is_any && i > 0 && parameters[i - 1].name == "component")
            type = "Orrery.ComponentValues[C]";
        const bool may_end = std::all_of(parameters.begin() + static_cast<std::ptrdiff_t>(i), parameters.end(),
                                         [](const ScriptParameter& each) { return each.optional || each.rest; });
        const std::string name = types.parameter_name(parameter.name);
        list.push_back(parameter.rest
                           ? "..." + name + ": any[]"
                           : name + (may_end ? "?: " : ": ") + (parameter.optional ? types.or_none(type) : type));
    }
    std::string result = results(command, types);
    if (has_field && result == "any") result = "Orrery.Field<Orrery.Components[C], F, Orrery.Components[C]>";
    const char* const generics = has_field ? "<C extends Orrery.ComponentName, F extends Orrery.FieldName<C> = never>"
                                 : has_component ? "<C extends Orrery.ComponentName>"
                                                 : "";
    const std::string start = comment("    ", command.doc) + "    " + types.key(command.name);
    std::string out = start + generics + '(' + join(list, ", ") + "): " + result + ";\n";
    if (sets_a_field(command))
        out += start + "<C extends Orrery.ComponentName>(entity: Entity, component: C, "
                       "values: Orrery.ComponentValues[C] & object): void;\n";
    return out;
}

} // namespace

std::string typescript_declarations(App& app) {
    ScriptTypes types(Dialect::TypeScript);
    const ScriptApi& api = ScriptApi::of(app);
    std::string out =
        R"(// Written by `orrery definitions`. Run that again when the project's components or packages change.

/** An entity's id. It stays dead once the entity is despawned. */
type Entity = number;

/** Writes a line to the log. */
declare function print(...values: any[]): void;
declare const console: Record<"log" | "info" | "warn" | "error" | "debug", typeof print>;

declare namespace Orrery {
    type ComponentName = keyof Components;
    /** A field, or a path into one such as "position.x". */
    type FieldName<C extends ComponentName> = (keyof Components[C] & string) | `${string}.${string}` | `${string}[${string}`;
    type Field<T, F, Whole = any> =
        [F] extends [never] ? Whole : F extends keyof NonNullable<T> ? Exclude<NonNullable<T>[F], undefined> : any;
)";
    out += "    type Key = " + key_literals() + ";\n\n";
    out += "    /** Each component as a script gets it. */\n    interface Components {\n" +
           components(app, types, Flow::Got) + "    }\n\n";
    out += "    /** Each component as a script gives it. */\n    interface ComponentValues {\n" +
           components(app, types, Flow::Given) + "    }\n\n";
    out += "    type NewEntity = ComponentValues & {name?: string, parent?: Entity | string | null};\n\n";
    out += "    // The callbacks, for a script's @type tags.\n";
    for (const ScriptCallback& callback : api.callbacks()) {
        out += comment("    ", callback.doc) + "    type " + types.parameter_name(callback.name) + " = (entity: Entity";
        for (const ScriptParameter& parameter : callback.parameters) {
            const std::string type = types.of(*parameter.type, Flow::Got);
            out +=
                ", " + types.parameter_name(parameter.name) + ": " + (parameter.optional ? types.or_none(type) : type);
        }
        out += ") => void;\n";
    }
    out += "}\n";
    for (const auto& space : commands_by_space(api)) {
        out += "\ndeclare const " + space[0]->space + ": {\n";
        for (const ScriptCommand* command : space) out += method(*command, types);
        out += "};\n";
    }
    return out;
}

} // namespace orrery::cli
