// What the definition files of both languages have in common.
#pragma once

#include <orrery/app/script_api.hpp>

namespace orrery::cli {

enum class Dialect : std::uint8_t { Lua, TypeScript };

/// What a script gives may leave fields out and use the short forms of a scene. What it gets is whole.
enum class Flow : std::uint8_t { Given, Got };

/// Spells reflected types in one language. Entity is global, and the other names are in the namespace `Orrery`.
class ScriptTypes {
public:
    explicit ScriptTypes(Dialect dialect) : lua_(dialect == Dialect::Lua) {}

    std::string of(const reflect::Type& type, Flow flow);
    /// Of a field, whose entity may be none, or be given by name.
    std::string of_field(const reflect::Type& type, Flow flow);
    /// Its name may say more than its type: `component`, `components`, and in `Input`, `key`.
    std::string of(const ScriptCommand& command, const ScriptParameter& parameter);
    std::string or_none(const std::string& type) const;
    /// As the key of a table or an object.
    std::string key(std::string_view name) const;
    /// With an underscore if the language reserves it.
    std::string parameter_name(const std::string& name) const;

private:
    std::string by_kind(const reflect::Type& type, Flow flow);
    std::string record(const reflect::Type& type, Flow flow);

    bool lua_;
    std::vector<const reflect::Type*> open_;
};

/// The fields that scripts see; none for a type with a shape of its own, as `tags` and Color have.
std::vector<const reflect::Field*> script_fields(const reflect::Type& type, Flow flow);
std::vector<const ComponentEntry*> public_components(const App& app);
/// By namespace, each in the order in which it first appears.
std::vector<std::vector<const ScriptCommand*>> commands_by_space(const ScriptApi& api);
/// Whether its second and third parameters are `component` and `field`.
bool names_a_field(const ScriptCommand& command);
/// Whether it writes that field, and so takes an object of several in its place, as `Entity.set` does.
bool sets_a_field(const ScriptCommand& command);

/// A string literal that both languages read.
std::string literal(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// The union of the names of the keyboard's keys.
std::string key_literals();

} // namespace orrery::cli
