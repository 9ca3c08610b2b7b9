#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

#include <glm/gtc/quaternion.hpp>

namespace orrery {
namespace {

void turn(Mut<Transform> transform, const AngularVelocity& velocity, Dt dt) {
    const double angle = velocity.omega * dt.seconds;
    if (angle == 0) return;
    const glm::dquat turned = glm::angleAxis(angle, glm::dvec3(0, 0, 1)) * glm::dquat(transform->rotation);
    transform.write().rotation = Quat(glm::normalize(turned));
}

} // namespace

void AngularVelocity::describe(reflect::Describe<AngularVelocity>& type) {
    type.category("Behaviours").doc("Turns the entity about its parent's Z axis.");
    type.field(&AngularVelocity::omega).doc("Radians a second, counter-clockwise.");
}

void angular_velocity_system(App& app) {
    app.import(movement_system).component<AngularVelocity>("angular_velocity");
    app.system<turn>("AngularVelocity").after("Movement").multi_threaded();
}

} // namespace orrery
