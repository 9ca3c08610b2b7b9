#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Particles`.
void particle_commands(App& app);

} // namespace orrery
