// Queries as people type them: `[in] velocity, transform, !dead`.
#pragma once

#include "play/component_view.hpp"

#include <orrery/ecs/terms.hpp>

#include <expected>
#include <span>

namespace orrery::editor {

struct QueryTerm {
    ComponentView component;
    Presence presence = Presence::Required;
    /// Whether its values are wanted.
    bool shown = true;
    /// Whether `||` joins it to the term before.
    bool alternative = false;
};

struct QueryError {
    /// The bytes that are at fault, which are none at the end of the text.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// In characters, from 1.
    std::size_t column = 1;
    std::string message;
    /// Whether the fault is a name that no component has.
    bool unknown_name = false;
};

/// Terms are parted by commas. Each is `name`, `!name`, `?name` or `a || b`, after an optional `[in]`, `[out]`,
/// `[inout]` or `[none]`. A name may be in double quotes. Blank text has no terms.
std::expected<std::vector<QueryTerm>, QueryError> parse_query(const App& app, std::string_view text);

/// The game's entities that match, in the order in which a system would get them. Nothing counts as written.
std::vector<Entity> query_matches(World& world, std::span<const QueryTerm> terms);

/// The components that the name at the end of `text` may become: first those that it begins, then those that hold it.
struct QueryCompletions {
    /// Where that name begins.
    std::size_t begin = 0;
    /// As they must be typed.
    std::vector<std::string> names;
};
QueryCompletions complete_query(const App& app, std::string_view text);

/// The key as a query must spell it.
std::string query_spelling(std::string_view key);

} // namespace orrery::editor
