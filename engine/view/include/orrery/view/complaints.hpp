#pragma once

#include <orrery/view/drawn_pose.hpp>
#include <orrery/view/finite.hpp>

#include <set>
#include <string_view>

namespace orrery {

/// A resource that warns of what cannot be drawn, once for each entity and cause, whichever systems meet it.
class Complaints {
public:
    /// Whether the entity's drawn pose is finite. If not, the warning names the ancestor that is the cause.
    bool check_pose(Entity entity, const Mat4& pose, const DrawnPoses& drawn, Poses poses) {
        if (finite(pose)) return true;
        blame(entity, drawn, poses);
        return false;
    }
    /// Whether the value is finite. `field` is a literal such as "light_3d.color".
    template <class T>
    bool check(Entity entity, std::string_view field, const T& value, Poses poses) {
        if (finite(value)) return true;
        warn(entity, field, "is not finite", poses);
        return false;
    }
    /// Logs that the field has that problem, unless it has been warned of before. `field` is a literal.
    void warn(Entity entity, std::string_view field, std::string_view problem, Poses poses);

private:
    void blame(Entity entity, const DrawnPoses& drawn, Poses poses);
    bool is_news(Entity entity, std::string_view topic, Poses poses);

    std::set<std::pair<Entity, std::string_view>> told_;
    std::size_t prune_at_ = 64;
};

} // namespace orrery
