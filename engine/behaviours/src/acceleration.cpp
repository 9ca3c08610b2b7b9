#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {
namespace {

void accelerate(Mut<Velocity> velocity, const Acceleration& acceleration, Dt dt) {
    const Vec3 gain = Vec3(acceleration.x, acceleration.y, acceleration.z) * dt;
    if (gain == Vec3(0)) return;
    Velocity& faster = velocity.write();
    faster.x += gain.x;
    faster.y += gain.y;
    faster.z += gain.z;
}

} // namespace

void Acceleration::describe(reflect::Describe<Acceleration>& type) {
    type.category("Behaviours").doc("Changes the entity's velocity, before that moves it.");
    type.field(&Acceleration::x).doc("Units a second, each second.");
    type.field(&Acceleration::y).doc("Units a second, each second.");
    type.field(&Acceleration::z).doc("Units a second, each second.");
}

void acceleration_system(App& app) {
    app.import(movement_system).component<Acceleration>("acceleration");
    app.system<accelerate>("Acceleration").before("Movement").multi_threaded();
}

} // namespace orrery
