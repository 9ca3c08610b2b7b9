#pragma once

#include <orrery/app/log.hpp>
#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <optional>
#include <set>

namespace orrery::physics {

/// A value that physics cannot use.
struct Fault {
    /// Such as "collider_3d.radius".
    std::string field;
    std::string reason;
    log::Level level = log::Level::Error;
};

bool is_finite(Vec3 value);
std::string show(Vec3 value);

/// The first of a component's own floats that loading would have refused. `key` is the component's.
std::optional<Fault> find_out_of_range(std::string_view key, const reflect::Type& type, const void* component);

/// Logs a fault once for an entity's field, however often it comes up.
class FaultLog {
public:
    /// `entity` is null for a setting. `outcome` says what physics does about it.
    void report(Entity entity, std::string_view name, const Fault& fault, std::string_view outcome);
    void forget(Entity entity);
    /// Only so many are logged at a time, and this says how many more there were.
    void end_step();

private:
    std::set<std::pair<Entity, std::string>> told_;
    std::size_t in_this_step_ = 0;
};

} // namespace orrery::physics
