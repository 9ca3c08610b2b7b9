#pragma once

namespace orrery {

class App;

/// A module of every built-in component and system, as the `orrery` program has them. Import it before a game's own.
/// It opens no window and no device, so a server can use it too.
void builtins(App& app);

} // namespace orrery
