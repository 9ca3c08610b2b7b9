#pragma once

namespace orrery {

class App;

/// A module that gives scripts the callback `on_click`.
void ui_commands(App& app);

} // namespace orrery
