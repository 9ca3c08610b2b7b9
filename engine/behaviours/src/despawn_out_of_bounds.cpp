#include "load_box.hpp"

#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void cull(Entity entity, const Transform& transform, const DespawnOutOfBounds& box, Commands<> commands) {
    const Vec2 at(transform.position), low = box.min - box.margin, high = box.max + box.margin;
    const bool inside = at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
    if (!inside) commands.despawn(entity);
}

} // namespace

void DespawnOutOfBounds::describe(reflect::Describe<DespawnOutOfBounds>& type) {
    type.category("Behaviours").doc("Ends the entity, with its descendants, once it is outside a box.");
    type.field(&DespawnOutOfBounds::min).doc("The bottom left corner, in the parent's space.");
    type.field(&DespawnOutOfBounds::max).doc("The top right corner.");
    type.field(&DespawnOutOfBounds::margin).doc("How far beyond a side it may still be.");
    type.load(load_min_and_max);
}

void despawn_out_of_bounds_system(App& app) {
    app.import(core_components).component<DespawnOutOfBounds>("despawn_out_of_bounds");
    app.system<cull>("DespawnOutOfBounds").phase(OnValidate).multi_threaded();
}

} // namespace orrery
