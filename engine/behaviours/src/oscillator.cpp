#include <orrery/behaviours.hpp>
#include <orrery/components/seconds.hpp>
#include <orrery/gameplay.hpp>

#include <glm/trigonometric.hpp>

#include <numbers>

namespace orrery {
namespace {

void swing(Mut<Transform> transform, Oscillator& wave, Dt dt) {
    const double elapsed = load_seconds(wave.elapsed, wave.carry) + dt.seconds;
    store_seconds(elapsed, wave.elapsed, wave.carry);

    // From the centre and not by steps, so that rounding never adds up to a drift.
    const Vec2 found(transform->position);
    const Vec2 center = wave.center ? *wave.center + (found - wave.left_at.value_or(found)) : found;
    const glm::dvec2 angle = 2 * std::numbers::pi * elapsed * glm::dvec2(wave.frequency) + glm::dvec2(wave.phase);
    const Vec2 place = center + wave.amplitude * Vec2(glm::sin(angle));
    wave.center = center;
    wave.left_at = place;
    if (place != found) transform.write().position = Vec3(place, transform->position.z);
}

} // namespace

void Oscillator::describe(reflect::Describe<Oscillator>& type) {
    type.category("Behaviours").doc("Swings the position about a centre, by a sine on each axis.");
    type.field(&Oscillator::amplitude).doc("How far it goes to either side.");
    type.field(&Oscillator::frequency).doc("Full swings a second.");
    type.field(&Oscillator::phase).doc("Radians.");
    type.field(&Oscillator::elapsed).doc("Seconds.");
    type.field(&Oscillator::center).doc("With none, where it starts. Whatever else moves the entity moves this along.");
    type.field(&Oscillator::left_at).hidden();
    type.field(&Oscillator::carry).hidden();
}

void oscillator_system(App& app) {
    app.import(movement_system).component<Oscillator>("oscillator");
    app.system<swing>("Oscillator").after("Movement").multi_threaded();
}

} // namespace orrery
