// Scripts in Lua and JavaScript. To give them commands and callbacks, see <orrery/app/script_api.hpp>.
#pragma once

#include <orrery/scene/diagnostic.hpp>
#include <orrery/script/limits.hpp>
#include <orrery/script/script.hpp>

#include <filesystem>

namespace orrery {

class App;
struct AssetRoot;

/// The module. Its three systems have the whole world, so import it before others, or they split their phases in two.
void scripts(App& app);
/// A module to import after the systems of OnValidate. It calls scripts back before that phase's sync point, while what
/// has hit them is still there.
void script_hits(App& app);

/// Takes up the scripts whose files have changed, and says whether there were any. Their entities get new variables and
/// `on_load`, even if an error had stopped them. One that does not compile is reported, and the old one goes on.
/// Call it between frames. Without the module it does nothing.
bool reload_scripts(App& app);

/// The syntax errors of a `.lua` or `.js` file and of all that it imports, and the imports that are missing. Nothing is
/// run. `root` is that of the scene which names it, and is added to the game's AssetPaths.
Diagnostics check_script(App& app, const std::filesystem::path& file, const AssetRoot& root);

} // namespace orrery
