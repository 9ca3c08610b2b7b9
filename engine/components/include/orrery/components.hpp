// The modules that register the built-in components, which are data only. It includes the core and combat components;
// each of the others has a header of its own.
#pragma once

#include <orrery/components/attack.hpp>
#include <orrery/components/collision_shape.hpp>
#include <orrery/components/color.hpp>
#include <orrery/components/contacts.hpp>
#include <orrery/components/dead.hpp>
#include <orrery/components/defense.hpp>
#include <orrery/components/health.hpp>
#include <orrery/components/lifetime.hpp>
#include <orrery/components/respawn.hpp>
#include <orrery/components/tags.hpp>
#include <orrery/components/team.hpp>
#include <orrery/components/timer.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/components/velocity.hpp>

namespace orrery {

class App;

/// A module that registers `transform`, `world_transform`, `velocity`, `lifetime`, `timer` and `tags`.
void core_components(App& app);
/// A module that registers those, then `health`, `collision_shape`, `contacts`, `attack`, `defense`, `team`, `dead` and
/// `respawn`, and their events.
void combat_components(App& app);
/// A module that registers the core ones, then `mesh_3d`, `rigid_body_3d`, `collider_3d`, `movable`, `camera_3d` and
/// `light_3d`, and the resource `debug`. Each has a header of its own name.
void components_3d(App& app);
/// A module that registers the core ones, then `sprite`, `sprite_animator`, `text`, `material`, `unlit`, `camera`,
/// `camera_follow`, `rigid_body`, `collider`, `joint` and `character_controller`.
void components_2d(App& app);

} // namespace orrery
