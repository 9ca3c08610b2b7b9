#include "load_box.hpp"

#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

#include <cmath>

namespace orrery {
namespace {

float wrapped(float position, float low, float high) {
    if ((position >= low && position < high) || !(low < high) || !std::isfinite(position)) return position;
    const double width = double{high} - low, rest = std::fmod(double{position} - low, width);
    const auto inside = static_cast<float>(low + (rest < 0 ? rest + width : rest));
    return inside < high ? inside : low;
}

void wrap(Entity entity, Mut<Transform> transform, const WrapBounds& box, Commands<Sets<Sweep>> commands) {
    const Vec3 at = transform->position;
    const Vec3 inside(wrapped(at.x, box.min.x, box.max.x), wrapped(at.y, box.min.y, box.max.y), at.z);
    if (inside == at) return;
    transform.write().position = inside;
    // Otherwise its shape would sweep back across the box, and hit all that is in between.
    commands.call([entity](World& world) {
        if (const auto* now = world.try_get<const Transform>(entity)) teleport(world, entity, now->position);
    });
}

} // namespace

void WrapBounds::describe(reflect::Describe<WrapBounds>& type) {
    type.category("Behaviours").doc("What leaves the box comes in at the other side, and hits nothing in between.");
    type.field(&WrapBounds::min).doc("The bottom left corner, in the parent's space.");
    type.field(&WrapBounds::max).doc("The top right corner. An axis on which it equals min does not wrap.");
    type.load(load_min_and_max);
}

void wrap_bounds_system(App& app) {
    app.import(sweep_system).component<WrapBounds>("wrap_bounds");
    app.system<wrap>("WrapBounds").before("Sweep").multi_threaded();
}

} // namespace orrery
