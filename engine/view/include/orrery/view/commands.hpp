#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Sprite`, `Camera` and the place of the mouse in the world.
void view_commands(App& app);

} // namespace orrery
