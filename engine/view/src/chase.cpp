#include "chase.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::view {
namespace {

/// What is left of a gap that loses `smoothing` of itself in each tick of 1/60 s.
double left_after(double ticks, float smoothing) {
    return smoothing >= 1 ? 0 : std::pow(1 - std::max<double>(smoothing, 0), ticks);
}

/// A goal that moves is not at its end for the whole frame. Summing the ticks as a geometric series shows that the
/// camera ends up this share of the goal's move further on. For a frame of one tick it is 0.
double share_of_move(double ticks, float smoothing) {
    if (ticks <= 0 || smoothing <= 1e-6F || smoothing >= 1) return 0;
    const double left = left_after(ticks, smoothing);
    return left - (1.0 - smoothing) * (1 - left) / (smoothing * ticks);
}

// It is limited after the smoothing, as a body between physics steps seems to move in bursts.
Vec2 lead_after(const CameraFollow2D& follow, Vec2 lead, Vec2 moved, double seconds) {
    if (follow.snapping || follow.look_ahead <= 0) return Vec2(0);
    if (seconds <= 0) return lead;
    const glm::dvec2 wanted = glm::dvec2(moved) * (follow.look_ahead / seconds);
    const glm::dvec2 next = glm::mix(wanted, glm::dvec2(lead), left_after(seconds * 60, follow.look_ahead_smoothing));
    const double length = glm::length(next), most = std::max(follow.look_ahead_max, 0.F);
    return length > most ? next * (most / length) : next;
}

Vec2 within_bounds(const CameraFollow2D& follow, Vec2 centre, Vec2 reach) {
    if (!follow.bounds) return centre;
    const Vec2 low(follow.bounds->x, follow.bounds->y), high(follow.bounds->z, follow.bounds->w);
    const Vec2 middle = low / 2.F + high / 2.F;
    return glm::clamp(centre, glm::min(low + reach, middle), glm::max(high - reach, middle));
}

} // namespace

CameraTrail chase(const CameraFollow2D& follow, CameraTrail trail, Vec2 position, Vec2 reach, double seconds) {
    const Vec2 lead = lead_after(follow, trail.lead, position - trail.position, seconds);
    if (follow.snapping) return {position, lead, within_bounds(follow, position + follow.offset, reach)};

    // The goal is bounded as well as the result, so that the camera eases up to an edge.
    const Vec2 slack = glm::max(follow.dead_zone, 0.F) / 2.F;
    const auto goal_for = [&](Vec2 aim) {
        return glm::dvec2(within_bounds(follow, glm::clamp(trail.centre, aim - slack, aim + slack), reach));
    };
    const glm::dvec2 goal = goal_for(position + follow.offset + lead);
    const glm::dvec2 earlier_goal = goal_for(trail.position + follow.offset + trail.lead);
    const double ticks = std::max(seconds, 0.0) * 60;
    const Vec2 centre = goal + (glm::dvec2(trail.centre) - goal) * left_after(ticks, follow.smoothing) +
                        (goal - earlier_goal) * share_of_move(ticks, follow.smoothing);
    return {position, lead, within_bounds(follow, centre, reach)};
}

} // namespace orrery::view
