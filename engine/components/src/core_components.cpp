#include <orrery/app/app.hpp>
#include <orrery/components.hpp>

#include <algorithm>

namespace orrery {

void Velocity::describe(reflect::Describe<Velocity>& type) {
    type.category("Core").doc("Moves the transform. Each frame, gravity changes y and then the position changes.");
    type.field(&Velocity::x).doc("Units a second.");
    type.field(&Velocity::y).doc("Units a second.");
    type.field(&Velocity::z).doc("Units a second.");
    type.field(&Velocity::gravity).doc("Taken from y each second.");
}

void Lifetime::describe(reflect::Describe<Lifetime>& type) {
    type.category("Core").doc("Ends the entity, with its descendants, in the frame where no time remains.");
    type.field(&Lifetime::remaining).range(0).doc("Seconds.");
    type.field(&Lifetime::on_expire).doc("What happens at the end.");
    type.field(&Lifetime::passed).range(0).hidden();
    type.field(&Lifetime::carry).hidden();
}

void Timer::describe(reflect::Describe<Timer>& type) {
    type.category("Core").doc("Counts up to a duration, once or over and over.");
    type.field(&Timer::duration).range(0).doc("Seconds. A repeating timer of 0 finishes once a frame.");
    type.field(&Timer::elapsed).range(0).doc("Seconds. A repeating timer keeps the remainder when it wraps.");
    type.field(&Timer::repeat).doc("If not, it stops at its duration.");
    type.field(&Timer::tag).doc("A label for the game's own use.");
    type.field(&Timer::finished).reported().doc("From its end on; if it repeats, only in frames where it wraps.");
    type.field(&Timer::times_finished).reported().doc("In this frame.");
    type.field(&Timer::carry).hidden();
}

void Tags::describe(reflect::Describe<Tags>& type) {
    type.category("Core").transparent().doc("Labels for the game's own use.");
}

bool Tags::contains(std::string_view tag) const {
    return std::ranges::contains(values, tag);
}

void core_components(App& app) {
    app.component<Transform>("transform");
    app.component<WorldTransform>("world_transform");
    app.component<Velocity>("velocity");
    app.component<Lifetime>("lifetime");
    app.component<Timer>("timer");
    app.component<Tags>("tags");
}

} // namespace orrery
