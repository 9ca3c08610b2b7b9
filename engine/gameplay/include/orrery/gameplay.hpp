// The built-in systems. Each is a module of its own, written on the same API as a game's.
#pragma once

#include <orrery/app.hpp>
#include <orrery/components.hpp>
#include <orrery/gameplay/avatar.hpp>
#include <orrery/gameplay/delay.hpp>
#include <orrery/gameplay/teleport.hpp>
#include <orrery/gameplay/timer_finished.hpp>

namespace orrery {

/// All of those below, and `avatar_system` and `delay_system`. Import it before a game's own modules.
void gameplay(App& app);

/// `Timer`, in OnUpdate: advances each Timer, and publishes TimerFinished.
void timer_system(App& app);
/// `Movement`, in OnUpdate: applies each Velocity to its Transform. What stays the same does not count as changed.
void movement_system(App& app);
/// `Decay`, in OnUpdate: counts each Lifetime down, and despawns at 0.
void decay_system(App& app);
/// `Sweep`, in OnValidate: keeps each CollisionShape's path since the frame before. `SweepStart`, before `Movement`,
/// and `FixedSweepStart`, in FixedUpdate, note where new shapes begin.
void sweep_system(App& app);
/// `Contact`, in OnValidate: keeps each Contacts, and publishes ContactBegan and ContactEnded.
void contact_system(App& app);
/// `Hits`, in OnValidate: publishes a Hit and a request for damage where an Attack begins to touch a Defense.
void hits_system(App& app);
/// `Health`, in PostUpdate: applies each HealthRequest in order, and publishes Respawned.
void health_system(App& app);
/// `RespawnTimer`, before `Health`, asks for the respawns that are due. `Respawn`, after it, puts those entities back.
void respawn_system(App& app);
/// `Death`, in PostUpdate: at health 0, publishes Died, and adds Dead or despawns.
void death_system(App& app);
/// `SpriteAnimation`, in PreStore and after a load: advances each SpriteAnimator, sets its Sprite's region, and
/// publishes ClipEnded.
void sprite_animation_system(App& app);
/// `HierarchyTransform`, in PreStore and after a load: keeps a WorldTransform on every child, and on nothing else.
/// Its cost follows the number of trees, and of the entities that moved.
void hierarchy_transform_system(App& app);

/// `InputMovement`, in PreUpdate, and no part of `gameplay`: walks each Movable by W, A, S and D or the left stick, and
/// jumps by Space or the pad's A. A dynamic body gets a velocity; anything else is moved by its Transform.
void input_movement_system(App& app);

} // namespace orrery
