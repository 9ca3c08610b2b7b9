// Changing an entity's components: in the document, in a prefab's overrides, or in the running game.
#pragma once

#include "context.hpp"
#include "editing/shown_component.hpp"
#include "editing/value_edit.hpp"

namespace orrery::editor {

/// The reason, if an edit was refused. Then nothing has changed.
using Outcome = std::expected<void, std::string>;

/// Refuses what would make the component fail to load.
Outcome edit_component(Context& context, Handle handle, std::string_view key, ValueEdit edit);
/// With its defaults. Does nothing if the entity has one.
Outcome add_component(Context& context, Handle handle, std::string_view key);
Outcome remove_component(Context& context, Handle handle, std::string_view key);

/// A node's component as its file has it, and the reverse.
std::string component_text(Context& context, Handle handle, std::string_view key);
Outcome set_component_text(Context& context, Handle handle, std::string_view key, std::string_view text);

/// The value of a field of the type Entity, and the reverse.
Value reference_to(const Context& context, Handle handle);
Handle referred_by(const Context& context, const Value& reference);

/// Refuses while the document cannot be edited, or the game is too busy to be.
Outcome check_editable(Context& context);

} // namespace orrery::editor
