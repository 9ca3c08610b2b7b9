#include "load_box.hpp"

#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace {

// Through a sub-world, only the velocities of those that hit a side count as changed.
void hold(Entity entity, Mut<Transform> transform, const ClampBounds& box, SubWorld<Velocity> velocities) {
    const Vec2 at(transform->position), inside = glm::clamp(at, box.min, box.max);
    if (inside == at) return;
    transform.write().position = Vec3(inside, transform->position.z);

    Velocity* const velocity = box.zero_velocity_on_hit ? velocities.try_get<Velocity>(entity) : nullptr;
    if (!velocity) return;
    if (at.x != inside.x && (at.x > inside.x) == (velocity->x > 0)) velocity->x = 0;
    if (at.y != inside.y && (at.y > inside.y) == (velocity->y > 0)) velocity->y = 0;
}

} // namespace

void ClampBounds::describe(reflect::Describe<ClampBounds>& type) {
    type.category("Behaviours").doc("Stops the position at the sides of a box.");
    type.field(&ClampBounds::min).doc("The bottom left corner, in the parent's space.");
    type.field(&ClampBounds::max).doc("The top right corner.");
    type.field(&ClampBounds::zero_velocity_on_hit).doc("Whether a side takes away the velocity that points into it.");
    type.load(load_min_and_max);
}

void clamp_bounds_system(App& app) {
    app.import(sweep_system).component<ClampBounds>("clamp_bounds");
    app.system<hold>("ClampBounds").before("Sweep");
}

} // namespace orrery
