// The small behaviours: components that move an entity, or change a number of it, without any code.
#pragma once

#include <orrery/behaviours/acceleration.hpp>
#include <orrery/behaviours/angular_velocity.hpp>
#include <orrery/behaviours/bounce_area.hpp>
#include <orrery/behaviours/clamp_bounds.hpp>
#include <orrery/behaviours/despawn_out_of_bounds.hpp>
#include <orrery/behaviours/follow_target.hpp>
#include <orrery/behaviours/max_speed.hpp>
#include <orrery/behaviours/oscillator.hpp>
#include <orrery/behaviours/tween.hpp>
#include <orrery/behaviours/wrap_bounds.hpp>

namespace orrery {

class App;

/// `gameplay`, and all of those below in their order. Each registers its own component.
void behaviours(App& app);

/// `Acceleration` and `MaxSpeed`, right before `Movement`.
void acceleration_system(App& app);
void max_speed_system(App& app);

/// `AngularVelocity` and `Oscillator`, right after `Movement`.
void angular_velocity_system(App& app);
void oscillator_system(App& app);

/// `Tween`, in OnUpdate, advances each Tween and publishes TweenEnded. `TweenWrite` then sets their targets. As those
/// can be in any component, it takes the whole world.
void tween_system(App& app);

/// `FollowTarget`, `BounceArea`, `WrapBounds` and `ClampBounds`, in OnValidate right before `Sweep`: after a game's
/// updates and physics, and before hits.
void follow_target_system(App& app);
void bounce_area_system(App& app);
void wrap_bounds_system(App& app);
void clamp_bounds_system(App& app);

/// `DespawnOutOfBounds`, in OnValidate. A shot still hits what is on its way out.
void despawn_out_of_bounds_system(App& app);

} // namespace orrery
