#include <orrery/app/package.hpp>
#include <orrery/app/script_api.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <format>

namespace orrery {
namespace {

void require_identifier(std::string_view name, std::string_view owner) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto fits = [&](char c) {
        return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, fits))
        throw Error(std::format("{}: {} is no identifier", owner, reflect::quote(name)));
}

void name_parameters(std::vector<ScriptParameter>& parameters, std::initializer_list<std::string_view> names,
                     std::string_view owner) {
    if (names.size() != parameters.size())
        throw Error(std::format("{} has {} parameters, and names {}", owner, parameters.size(), names.size()));
    auto parameter = parameters.begin();
    for (const std::string_view name : names) {
        require_identifier(name, owner);
        (parameter++)->name = name;
    }
}

} // namespace

ScriptApi& ScriptApi::of(App& app) {
    if (ScriptApi* const present = app.world().try_resource<ScriptApi>()) return *present;
    ScriptApi& made = app.world().emplace_resource<ScriptApi>();
    made.packages_ = &app.packages();
    return made;
}

ScriptApi& ScriptApi::add(ScriptCommand command, std::initializer_list<std::string_view> names) {
    const std::string owner = "the script command " + reflect::quote(command.full_name());
    require_identifier(command.space, owner);
    require_identifier(command.name, owner);
    name_parameters(command.parameters, names, owner);
    if (packages_) packages_->claim("script command", command.full_name());
    if (find(command.space, command.name)) throw Error(owner + " is there already");
    commands_.push_back(std::move(command));
    return *this;
}

ScriptApi& ScriptApi::add(ScriptCallback callback, std::initializer_list<std::string_view> names) {
    const std::string owner = "the script callback " + reflect::quote(callback.name);
    require_identifier(callback.name, owner);
    name_parameters(callback.parameters, names, owner);
    const auto known = std::ranges::find(callbacks_, callback.name, &ScriptCallback::name);
    if (known == callbacks_.end()) {
        callbacks_.push_back(std::move(callback));
        return *this;
    }
    const auto same_type = [](const ScriptParameter& a, const ScriptParameter& b) {
        return a.type->name == b.type->name;
    };
    if (!std::ranges::equal(known->parameters, callback.parameters, same_type))
        throw Error(owner + " is there already, with other parameters");
    std::ranges::move(callback.sources, std::back_inserter(known->sources));
    return *this;
}

ScriptApi& ScriptApi::request(std::string_view component, std::string_view commands) {
    requests_[std::string(component)] = commands;
    return *this;
}

const ScriptCommand* ScriptApi::find(std::string_view space, std::string_view name) const {
    for (const ScriptCommand& command : commands_)
        if (command.name == name && command.space == space) return &command;
    return nullptr;
}

std::string_view ScriptApi::request_for(std::string_view component) const {
    const auto found = requests_.find(component);
    return found == requests_.end() ? std::string_view() : found->second;
}

} // namespace orrery
