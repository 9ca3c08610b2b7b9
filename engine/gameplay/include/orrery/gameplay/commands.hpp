#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Health` and `Animation`, and the callbacks for timers, contacts, hits and deaths.
void gameplay_commands(App& app);

} // namespace orrery
