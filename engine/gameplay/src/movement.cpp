#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void move(Transform& transform, Velocity& velocity, Dt dt) {
    const float seconds = dt;
    velocity.y -= velocity.gravity * seconds;
    transform.position += Vec3(velocity.x, velocity.y, velocity.z) * seconds;
}

} // namespace

void movement_system(App& app) {
    app.import(core_components);
    app.system<move>("Movement").multi_threaded();
}

} // namespace orrery
