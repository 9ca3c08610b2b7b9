#include "editing/pose.hpp"

#include <orrery/ecs/world.hpp>

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace orrery::editor {

Mat4 pose_of(const World& world, Entity entity) {
    Mat4 pose(1);
    while (entity) {
        const Entity parent = world.parent(entity);
        if (const auto* const placed = parent ? world.try_get<WorldTransform>(entity) : nullptr)
            return placed->matrix * pose;
        if (const auto* const transform = world.try_get<Transform>(entity)) pose = transform->matrix() * pose;
        entity = parent;
    }
    return pose;
}

std::optional<Transform> transform_under(const World& world, Entity entity, Entity parent) {
    const Transform* const own = world.alive(entity) ? world.try_get<Transform>(entity) : nullptr;
    const Mat4 from = own ? pose_of(world, world.parent(entity)) : Mat4(1),
               to = pose_of(world, world.alive(parent) ? parent : Entity());
    if (!own || from == to || !std::isnormal(glm::determinant(to))) return {};
    const Mat4 local = glm::affineInverse(to) * from * own->matrix();
    const auto tidy = [](Vec3 vector) { return Vec3(glm::round(glm::dvec3(vector) * 1e4) / 1e4) + 0.F; };
    Transform moved = *own;
    moved.position = tidy(local[3]);
    const glm::mat3 axes(local);
    if (glm::mat3(from) == glm::mat3(to) || !std::isnormal(glm::determinant(axes))) return moved;
    Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    moved.rotation = glm::normalize(glm::quat_cast(glm::mat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z)));
    moved.scale = tidy(scale);
    return moved;
}

} // namespace orrery::editor
