#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Input`. It imports `input`.
void input_commands(App& app);

} // namespace orrery
