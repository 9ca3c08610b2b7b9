#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/commands.hpp>

namespace orrery {

/// Sets the entity's position in its parent, without its shape or its descendants' touching anything on the way. Their
/// paths begin again there. It gets a Transform if it has none, and a despawned entity is left alone.
void teleport(World& world, Entity entity, Vec3 position);
/// The same, at the next sync point.
void teleport(Commands<> commands, Entity entity, Vec3 position);

} // namespace orrery
