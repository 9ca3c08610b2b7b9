#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

// With plain references, every entity would count as changed in every frame, still or not.
void move(Mut<Transform> transform, Mut<Velocity> velocity, Dt dt) {
    const float seconds = dt;
    if (const float fall = velocity->gravity * seconds; fall != 0) velocity.write().y -= fall;
    const Vec3 step = Vec3(velocity->x, velocity->y, velocity->z) * seconds;
    if (step != Vec3(0)) transform.write().position += step;
}

} // namespace

void movement_system(App& app) {
    app.import(core_components);
    app.system<move>("Movement").multi_threaded();
}

} // namespace orrery
