// Where an entity is in the world.
#pragma once

#include <orrery/components/transform.hpp>
#include <orrery/ecs/entity.hpp>

#include <optional>

namespace orrery {
class World;
}

namespace orrery::editor {

/// From the entity's own space to the world; the identity for a null one.
Mat4 pose_of(const World& world, Entity entity);

/// The transform that leaves the entity where it is under another parent. Shear is lost. None if its own does that
/// already, or if none can.
std::optional<Transform> transform_under(const World& world, Entity entity, Entity parent);

} // namespace orrery::editor
