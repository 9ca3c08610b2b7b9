// The built-in systems. Each is a module of its own, written on the same API as a game's.
#pragma once

#include <orrery/app.hpp>
#include <orrery/components.hpp>

namespace orrery {

/// All of those below, in their order. Import it before a game's own modules.
void gameplay(App& app);

/// `Timer`, in OnUpdate: advances each Timer.
void timer_system(App& app);
/// `Movement`, in OnUpdate: applies each Velocity to its Transform.
void movement_system(App& app);
/// `Decay`, in OnUpdate: counts each Lifetime down, and despawns at 0.
void decay_system(App& app);
/// `HierarchyTransform`, in PreStore and after a load: keeps a WorldTransform on every child, and on nothing else.
/// Its cost follows the number of children.
void hierarchy_transform_system(App& app);

} // namespace orrery
