// Changes to the project's file. Each is one step of the document's history, and is refused if the project would not
// load for it. A change to a definition carries the open scene's values along.
#pragma once

#include "editing/components.hpp"

#include <orrery/scene/component_definition.hpp>

namespace orrery::editor {

/// The project with every key that has a default.
Value shown_project(Context& context);
/// The path starts at the top of the file.
Outcome edit_project(Context& context, const ValueEdit& edit);
/// Gives a scene that has no project one in its folder.
Outcome create_project(Context& context);

// Definitions and their fields go by their places in the file. New ones get a name that is free.

Outcome add_definition(Context& context);
/// If the saved project has the old name, that goes into `formerly`, so that other scenes go on loading.
Outcome rename_definition(Context& context, std::size_t definition, std::string_view name);
Outcome remove_definition(Context& context, std::size_t definition);
Outcome add_field(Context& context, std::size_t definition);
Outcome rename_field(Context& context, std::size_t definition, std::size_t field, std::string_view name);
/// Values that do not fit the new type are dropped, the default among them.
Outcome retype_field(Context& context, std::size_t definition, std::size_t field, FieldType type);
Outcome remove_field(Context& context, std::size_t definition, std::size_t field);
Outcome add_action(Context& context);

/// What a column holds for a field of that type.
const reflect::Type& stored_type(FieldType type);

} // namespace orrery::editor
