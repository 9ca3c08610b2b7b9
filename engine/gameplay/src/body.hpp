// A sphere that moves through one frame, and when two of them touch.
#pragma once

#include <orrery/components/collision_shape.hpp>
#include <orrery/components/team.hpp>
#include <orrery/ecs/entity.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace orrery {

struct Body {
    static constexpr std::int64_t no_team = std::numeric_limits<std::int64_t>::min();

    Body(Entity owner, const Sweep& path, const CollisionShape& shape, const Team* side = nullptr)
        : from(path.from, shape.radius), to(path.to, shape.radius), entity(owner), team(side ? side->id : no_team) {}

    /// For an entity that is dead or has no shape.
    static Body absent(Entity owner) { return {owner, Sweep{}, CollisionShape{-1}}; }

    float radius() const { return from.w; }
    /// False if it is absent or not finite. It then touches nothing.
    bool valid() const { return radius() >= 0 && from * 0.0F + to * 0.0F == Vec4(0); }

    /// The centre and the radius, at each end of the frame.
    Vec4 from, to;
    Entity entity;
    std::int64_t team;
};

inline constexpr double never = 2;

/// The share of the frame after which a point that moves from `from` to `to` is first within `reach` of the origin, or
/// `never`. It is 0 only if it starts there. In doubles, no square of a float overflows.
inline double time_to_reach(glm::dvec3 from, glm::dvec3 to, double reach) {
    const double excess = dot(from, from) - reach * reach;
    if (excess <= 0) return 0;
    // The end is judged as the next frame will judge its start, so that rounding cannot split one touch in two.
    const double latest = dot(to, to) <= reach * reach ? 1 : never;
    const glm::dvec3 step = to - from, miss = cross(from, step);
    // The textbook discriminant would cancel to nothing on a long path.
    const double closing = -dot(from, step), discriminant = dot(step, step) * reach * reach - dot(miss, miss);
    if (closing <= 0 || discriminant < 0) return latest;
    const double time = excess / (closing + std::sqrt(discriminant));
    return time <= 1 ? time : latest;
}

struct Touch {
    /// The share of the frame that had passed when it began.
    double time = never;
    Entity other;
    /// Whether it still holds at the frame's end.
    bool lasts = false;
};

/// Its time is `never` if they do not touch.
inline Touch touch_between(const Body& body, const Body& other) {
    const glm::dvec3 from = glm::dvec3(body.from) - glm::dvec3(other.from);
    const glm::dvec3 to = glm::dvec3(body.to) - glm::dvec3(other.to);
    const double reach = static_cast<double>(body.radius()) + other.radius();
    return {time_to_reach(from, to, reach), other.entity, dot(to, to) <= reach * reach};
}

} // namespace orrery
