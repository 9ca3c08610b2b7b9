#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Game` and `Scene`.
void game_commands(App& app);

} // namespace orrery
