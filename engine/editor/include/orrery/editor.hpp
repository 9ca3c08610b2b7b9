#pragma once

#include <string>

namespace orrery {

class App;

/// Runs the editor in a window until the user leaves, or until SIGINT or SIGTERM. It is what cli::Program takes.
///
/// `game` is the module that each of its Apps imports, so that its components and systems appear. `path` is a project,
/// a scene or a prefab; one that does not exist yet starts a new one, and an empty one a scene without a file.
/// Bad content is shown in the editor. Throws NoWindow, naming the cause, if there is no display or no Vulkan device.
void edit(void (*game)(App&), const std::string& path);

} // namespace orrery
