#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Tilemap`.
void tilemap_commands(App& app);

} // namespace orrery
