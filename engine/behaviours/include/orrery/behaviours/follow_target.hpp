#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <string>

namespace orrery {

/// Moves the entity towards another in the world's XY plane, whatever parents the two have.
struct FollowTarget {
    Entity target{};
    /// While there is no live `target`, it follows the entity of the lowest slot that has this tag.
    std::string tag{};
    Vec2 offset{0, 0};
    float max_speed = 100;
    float stop_distance = 0;

    static void describe(reflect::Describe<FollowTarget>& type);
};

} // namespace orrery
