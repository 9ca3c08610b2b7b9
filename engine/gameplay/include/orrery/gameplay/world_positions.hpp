#pragma once

#include <orrery/components/transform.hpp>
#include <orrery/ecs/entity.hpp>

#include <unordered_map>
#include <vector>

namespace orrery {

/// Where entities are in the world right now; a WorldTransform is as of the last PreStore. `Tree` is a World or a
/// SubWorld that reads Transform. Each ancestor is worked out once, so nothing may move while this is in use.
template <class Tree>
class WorldPositions {
public:
    explicit WorldPositions(const Tree& tree) : tree_(tree) {}

    /// Of an entity with this Transform and parent, either of which may be null.
    Vec3 of(const Transform* transform, Entity parent) {
        const Vec3 local = transform ? transform->position : Vec3(0);
        return parent ? Vec3(world_matrix(parent) * Vec4(local, 1)) : local;
    }

    /// From the entity's own space to the world.
    Mat4 world_matrix(Entity entity) {
        for (; tree_.parent(entity) && !known_.contains(entity); entity = tree_.parent(entity))
            below_.push_back(entity);
        Mat4 matrix = tree_.parent(entity) ? known_.at(entity) : local_matrix(entity);
        for (; !below_.empty(); below_.pop_back()) known_[below_.back()] = matrix *= local_matrix(below_.back());
        return matrix;
    }

private:
    Mat4 local_matrix(Entity entity) const {
        const Transform* transform = tree_.template try_get<const Transform>(entity);
        return transform ? transform->matrix() : Mat4(1);
    }

    const Tree& tree_;
    std::unordered_map<Entity, Mat4> known_;
    std::vector<Entity> below_;
};

} // namespace orrery
