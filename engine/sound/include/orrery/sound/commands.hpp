#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Audio`.
void sound_commands(App& app);

} // namespace orrery
