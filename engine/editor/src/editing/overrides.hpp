// The overrides of a prefab's copy, as they bear on one of its entities.
#pragma once

#include "context.hpp"

namespace orrery::editor {

class Overrides {
public:
    /// For that component of the copy's root, or of one of its parts.
    Overrides(const Context& context, Handle handle, std::string_view component);

    /// An object with a key for each field that the node overrides; null if it does not override the component.
    Value given(const Node& node) const;
    /// Removes the overrides of the field, or with an empty name of the whole component. False if there were none.
    bool erase(Node& node, std::string_view field) const;
    /// Puts one in their place.
    void set(Node& node, std::string_view field, Value value) const;

private:
    /// What follows the component in a path; nothing if the path leads elsewhere.
    std::optional<std::string_view> rest_of(std::string_view path) const;

    /// The ways to spell the path to the component, the one that is written first.
    std::vector<std::string> spellings_;
};

} // namespace orrery::editor
