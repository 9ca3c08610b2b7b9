// Files that the editor adds to a project. None takes the place of one that is there.
#pragma once

#include "context.hpp"

#include <orrery/script/script.hpp>

namespace orrery::editor {

/// Writes `FOLDER/NAME.ENDING` among the assets, with the name made safe and numbered if it is taken. Gives the path as
/// content would; nothing after an error, which goes to the console.
std::optional<std::string> write_new_file(Context& context, std::string_view folder, std::string_view name,
                                          std::string_view ending, std::string_view text);

/// The same for a script in `scripts/` whose callbacks do nothing yet.
std::optional<std::string> write_new_script(Context& context, std::string_view name, ScriptLanguage language);

} // namespace orrery::editor
