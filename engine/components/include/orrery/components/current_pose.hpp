#pragma once

#include <orrery/components/transform.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// An entity's matrix in the world, from its own Transform and its ancestors' as they are now. Unlike a WorldTransform,
/// it has the moves made earlier in this frame. `world` is a World or a SubWorld. Linear in the entity's depth.
Mat4 current_pose(Entity entity, const auto& world) {
    Mat4 pose(1);
    for (; entity; entity = world.parent(entity))
        if (const Transform* const transform = world.template try_get<const Transform>(entity))
            pose = transform->matrix() * pose;
    return pose;
}

} // namespace orrery
