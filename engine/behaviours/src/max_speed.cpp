#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

#include <glm/geometric.hpp>

#include <algorithm>

namespace orrery {
namespace {

// The limit is on the velocity that Movement will have once it has applied gravity, so a fall keeps to it too.
void limit(Mut<Velocity> velocity, const MaxSpeed& max, With<Transform>, Dt dt) {
    const float fall = velocity->gravity * dt;
    const glm::dvec3 coming(velocity->x, velocity->y - fall, velocity->z);
    const double speed = glm::length(coming), most = std::max(max.value, 0.0F);
    if (speed <= most) return;
    const Vec3 allowed(coming * (most / speed));
    velocity.write() = {allowed.x, allowed.y + fall, allowed.z, velocity->gravity};
}

} // namespace

void MaxSpeed::describe(reflect::Describe<MaxSpeed>& type) {
    type.category("Behaviours").doc("Limits the entity's speed, with acceleration and gravity counted in.");
    type.field(&MaxSpeed::value).range(0).doc("Units a second.");
}

void max_speed_system(App& app) {
    // Acceleration is imported so that it comes first.
    app.import(acceleration_system).component<MaxSpeed>("max_speed");
    app.system<limit>("MaxSpeed").before("Movement").multi_threaded();
}

} // namespace orrery
