#include "load_box.hpp"

#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

struct Rebound {
    double bounces;
    /// From the side of the last bounce.
    double distance;
};

/// What comes of a step that ends `beyond` a side. It is solved and not looped, so a long frame costs no more.
Rebound rebound(double beyond, double width, double kept) {
    const double first = beyond * kept;
    if (first <= width) return {1, first};
    if (kept == 1) return {1 + std::floor(first / width), first - std::floor(first / width) * width};
    // Each further bounce turns a distance d into (d - width) × kept, so d + shift falls geometrically.
    const double shift = width * kept / (1 - kept);
    const double more = std::ceil(std::log((width + shift) / (first + shift)) / std::log(kept));
    return {1 + more, (first + shift) * std::pow(kept, more) - shift};
}

/// Along one axis, where `pull` is the acceleration.
void bounce_between(float low, float high, float& position, float& speed, double pull, double kept, double dt) {
    if (!(position < low || position > high)) return;
    const double outward = position > high ? 1 : -1, width = double{high} - low;
    const float side = position > high ? high : low;
    const double impact = speed * outward, beyond = std::min((double{position} - side) * outward, impact * dt);
    position = side;
    if (width <= 0) {
        speed = 0;
    } else if (impact > 0 && pull * outward > 0 && kept < 1) {
        // The rest of the step, carried against the pull, would be energy from nowhere, and it would never lie still.
        speed = impact * kept > pull * outward * dt ? static_cast<float>(-speed * kept) : 0;
    } else if (impact > 0) {
        const auto [bounces, distance] = rebound(beyond, width, kept);
        const double heading = std::fmod(bounces, 2) == 0 ? outward : -outward;
        position = std::clamp(static_cast<float>((heading > 0 ? low : high) + heading * distance), low, high);
        speed = static_cast<float>(heading * impact * std::pow(kept, bounces));
    }
}

void bounce(Mut<Transform> transform, Mut<Velocity> velocity, const BounceArea& area, const Acceleration* thrust,
            Dt dt) {
    Vec3 at = transform->position;
    Velocity after = *velocity;
    const Vec2 pull = (thrust ? Vec2(thrust->x, thrust->y) : Vec2(0)) - Vec2(0, after.gravity);
    const double kept = std::clamp(area.damping, 0.0F, 1.0F);
    bounce_between(area.min_x, area.max_x, at.x, after.x, pull.x, kept, dt.seconds);
    bounce_between(area.min_y, area.max_y, at.y, after.y, pull.y, kept, dt.seconds);
    if (at == transform->position) return;
    transform.write().position = at;
    velocity.write() = after;
}

} // namespace

void BounceArea::describe(reflect::Describe<BounceArea>& type) {
    type.category("Behaviours").doc("Keeps an entity with a velocity in a box, by bouncing it off the sides.");
    type.field(&BounceArea::min_x).doc("The left side, in the parent's space.");
    type.field(&BounceArea::min_y).doc("The bottom.");
    type.field(&BounceArea::max_x).doc("The right side.");
    type.field(&BounceArea::max_y).doc("The top.");
    type.field(&BounceArea::damping).range(0, 1).doc("The share of its speed across a side that a bounce leaves it.");
    type.load([](auto&... arguments) {
        load_box(arguments..., [](const BounceArea& a) { return Vec4(a.min_x, a.min_y, a.max_x, a.max_y); });
    });
}

void bounce_area_system(App& app) {
    app.import(sweep_system).component<BounceArea>("bounce_area");
    app.system<bounce>("BounceArea").before("Sweep").multi_threaded();
}

} // namespace orrery
