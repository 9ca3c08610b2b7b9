#pragma once

#include "document/contents.hpp"

#include <glm/vec3.hpp>

namespace orrery::editor {

/// One change somewhere inside a value, as a control of the Inspector makes it.
struct ValueEdit {
    enum class Action : std::uint8_t {
        Set,
        Append, ///< `value` to the list at the path
        Erase,  ///< an item of a list or a map
        Rename, ///< an entry of a map, to `value`
        Reset,  ///< a field, to what it is when the file does not give it
    };

    /// Keys and indices.
    Value::List path;
    Value value;
    Action action = Action::Set;
    /// The same value as text, for a file that writes it so: a colour in hex.
    std::string as_text;
    /// The angles that a rotation was entered as.
    std::optional<glm::vec3> degrees;
};

/// `position.0`
std::string dotted(const Value::List& path);

/// False, changing nothing, if the path leads nowhere or the new name is taken.
bool apply_edit(Value& target, const ValueEdit& edit);

/// Makes the same change in what a file has written, which may leave out or abbreviate what `edited`, the whole value
/// after the edit, spells out. It adds only the smallest part of that which it must, and keeps unknown keys.
void write_edit(Value& written, const Value& edited, const ValueEdit& edit);

} // namespace orrery::editor
