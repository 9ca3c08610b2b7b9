#pragma once

namespace orrery {

class App;

/// A module that gives scripts `Physics`, and the callbacks for touches and sensors, in 2D and 3D.
void physics_commands(App& app);

} // namespace orrery
