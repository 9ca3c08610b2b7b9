// What menus, shortcuts and handles do. Each is one step of the history, unless it is inside Document::begin and `end`.
// While a game runs they change its world and not the document. What is refused is reported to the console.
#pragma once

#include "context.hpp"

#include <orrery/components/transform.hpp>

namespace orrery::editor {

/// Makes an entity with those components, last among the parent's children, and selects it. The name gets a number
/// if it is taken.
Handle create_entity(Context& context, std::string_view name, Value components, Handle parent = {});
/// Makes and selects what shows a file there: a sprite, a model, a map, a sound or a copy of a prefab. Null if no
/// component takes that kind of file. The path is as content gives it.
Handle create_from_asset(Context& context, std::string_view path, Vec3 position, Handle parent = {});
void rename(Context& context, Handle handle, std::string_view name);
/// Moves the selection under `parent`, before its child `before` or else last. Each keeps its place in the world.
void reparent_selection(Context& context, Handle parent, Handle before = {});
void duplicate_selection(Context& context);
void delete_selection(Context& context);
void select_all(Context& context);
/// The selection and its descendants as the text of a scene, for the clipboard. Empty if there is nothing to copy.
std::string copy_selection(Context& context);
/// Adds the entities of a scene's or a prefab's text, and selects them.
void paste(Context& context, std::string_view text, Handle parent = {});
/// Writes the entity and its descendants to a new file under `prefabs/`, and leaves the scene as it is.
void save_as_prefab(Context& context, Handle handle);
/// Each selects what it changed. They do nothing while a game runs.
void undo(Context& context);
void redo(Context& context);

/// Writes the parts that differ from the entity's own, in the forms that the file uses. For a drag, call
/// Document::begin as it starts, and `end` or `cancel` as it ends.
void set_transform(Context& context, Handle handle, const Transform& transform);

} // namespace orrery::editor
