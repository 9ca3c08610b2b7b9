// Small changes to JSON values.
#pragma once

#include <orrery/reflect/value.hpp>

namespace orrery::editor {

/// False if there was no such key.
inline bool erase_key(reflect::Value& object, std::string_view key) {
    return object.is_object() &&
           std::erase_if(object.members(), [&](const reflect::Member& member) { return member.key == key; }) != 0;
}

/// The object under the key. Whatever else is there, or in the place of `parent`, gives way to an empty one.
inline reflect::Value& object_under(reflect::Value& parent, std::string_view key) {
    if (!parent.is_object()) parent = reflect::Value::object();
    if (!parent[key].is_object()) parent.set(key, reflect::Value::object());
    return *parent.find(key);
}

/// Like Value::set, but a new key goes before `next` if that is there.
inline void set_before(reflect::Value& object, std::string_view key, reflect::Value value, std::string_view next) {
    if (!object.is_object()) object = reflect::Value::object();
    if (object.find(key)) {
        object.set(key, std::move(value));
        return;
    }
    auto place = object.members().begin();
    while (place != object.members().end() && place->key != next) ++place;
    object.members().insert(place, {std::string(key), std::move(value)});
}

/// So that saving does not take it for something that the file had.
inline void forget_origins(reflect::Value& value) {
    value.set_origin(0);
    if (value.is_list())
        for (reflect::Value& item : value.items()) forget_origins(item);
    else if (value.is_object())
        for (reflect::Member& member : value.members()) forget_origins(member.value);
}

} // namespace orrery::editor
