// The reference of script commands and callbacks, as Markdown.
#include "listings/listings.hpp"
#include "script_types.hpp"

#include <orrery/reflect/text.hpp>

namespace orrery::cli {
namespace {

std::string type_of(const ScriptParameter& parameter, Flow flow) {
    std::string type = ScriptTypes(Dialect::Lua).of(*parameter.type, flow);
    for (std::size_t at = 0; (at = type.find("Orrery.", at)) != std::string::npos;) type.erase(at, 7);
    return type;
}

std::string parameter_list(std::vector<std::string> list, const std::vector<ScriptParameter>& parameters, Flow flow) {
    for (const ScriptParameter& each : parameters) {
        const std::string type = type_of(each, flow);
        const bool is_plain = each.name == "entity" && type == "Entity";
        list.push_back(each.rest ? "..." + each.name
                                 : each.name + (each.optional ? "?" : "") + (is_plain ? "" : ": " + type));
    }
    return '(' + join(list, ", ") + ')';
}

/// A doc line is Markdown already. Only a bar would end its cell.
std::string row(const std::vector<std::string>& cells) {
    std::string out = "|";
    for (const std::string& cell : cells) {
        out += ' ';
        for (const char c : reflect::printable(cell)) out.append(c == '|' ? "\\" : "").push_back(c);
        out += " |";
    }
    return out + '\n';
}

} // namespace

std::string commands_markdown(App& app) {
    const ScriptApi& api = ScriptApi::of(app);
    std::string out = "# Script commands\n\n"
                      "`orrery commands` writes this page from the table that Lua and JavaScript share.\n"
                      "A `?` marks what may be left out, nil or null. Several results are an array in JavaScript.\n\n"
                      "## Callbacks\n\n| A script may define | When |\n| --- | --- |\n";
    for (const ScriptCallback& callback : api.callbacks())
        out +=
            row({'`' + callback.name + parameter_list({"entity"}, callback.parameters, Flow::Got) + '`', callback.doc});
    for (const auto& space : commands_by_space(api)) {
        out += "\n## " + space[0]->space + "\n\n| Command | Gives | Does |\n| --- | --- | --- |\n";
        for (const ScriptCommand* command : space) {
            std::vector<std::string> results;
            results.reserve(command->results.size());
            for (const ScriptParameter& result : command->results)
                results.push_back(type_of(result, Flow::Got) + (result.optional ? "?" : ""));
            out += row({'`' + command->name + parameter_list({}, command->parameters, Flow::Given) + '`',
                        results.empty() ? "" : '`' + join(results, ", ") + '`', command->doc});
        }
    }
    return out;
}

} // namespace orrery::cli
