// Changes to the world of the game that is running. They take effect in the play session's next update.
#pragma once

#include "editing/components.hpp"

namespace orrery::editor {

/// A reference to an entity by its id. It is a link to no node, so a file would get null for it.
Value live_reference(Entity entity);
Entity live_target(const Value& reference);

/// Reads the value over the entity's component, or over a new one. It is checked at once.
Outcome set_live(Context& context, Entity entity, std::string_view key, Value value);
void remove_live(Context& context, Entity entity, std::string_view key);
void spawn_live(Context& context, std::string name, Value components, Entity parent);
/// Calls `change` if the entity is still alive then.
void change_live(Context& context, Entity entity, std::function<void(World&, Entity)> change);

} // namespace orrery::editor
