#include "input_names.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/project.hpp>

#include <set>

namespace orrery::scene {

using reflect::Value;

namespace {

/// What a text field holds after this is decoded into it. None for a value of the wrong type.
std::optional<std::string_view> decoded_text(const Value& value) {
    if (value.is_null()) return "";
    return value.is_string() ? std::optional<std::string_view>(value.string()) : std::nullopt;
}

} // namespace

std::string no_such_key(std::string_view name) {
    const std::string hint = reflect::suggestion(name, key_names());
    return "there is no key " + reflect::quote(name) +
           (hint.empty() ? "; keys have names such as W, 1, F3, Space, Up, MouseLeft and PadA" : hint);
}

// A value of the wrong type is passed over here: decoding the project reports it.
void check_input_actions(const Value& root, std::vector<reflect::Problem>& problems) {
    const Value& actions = root["settings"]["input_actions"];
    if (!actions.is_list()) return;
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < actions.items().size(); ++i) {
        const auto refuse = [&](const std::string& field, const Value& at, std::string message) {
            problems.push_back({Severity::Error, "settings.input_actions[" + std::to_string(i) + "]." + field,
                                std::move(message), at.origin()});
        };
        const Value &name = actions.items()[i]["name"], &keys = actions.items()[i]["keys"];
        if (const auto text = decoded_text(name); text && !names.insert(*text).second)
            refuse("name", name.is_null() ? actions.items()[i] : name,
                   "there is already an action " + reflect::quote(*text) + "; list all its keys in one");
        for (std::size_t k = 0; keys.is_list() && k < keys.items().size(); ++k)
            if (const auto text = decoded_text(keys.items()[k]); text && !find_key(*text))
                refuse("keys[" + std::to_string(k) + "]", keys.items()[k], no_such_key(*text));
    }
}

void bind_input_actions(App& app, const Project& project) {
    Input* const state = app.world().try_resource<Input>();
    if (!state) return;
    for (const InputAction& action : project.settings.input_actions) {
        std::vector<Key> keys;
        for (const std::string& name : action.keys)
            if (const std::optional<Key> key = find_key(name)) keys.push_back(*key);
        state->bind(action.name, std::move(keys));
    }
}

} // namespace orrery::scene
