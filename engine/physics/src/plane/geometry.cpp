#include "plane/geometry.hpp"

#include <algorithm>

namespace orrery::physics {
namespace {

/// Far below what a float's coordinates can show, and far above a double's rounding.
constexpr double hair = 1e-7;

/// How far beyond a line of one shape all of the other lies, and which of its corners is nearest.
struct Side {
    double distance = -HUGE_VAL;
    Point normal{0, 1};
    Point nearest{0, 0};
};

Side widest_side(const Convex& of, const Convex& other, double enough) {
    Side widest;
    const auto consider = [&](Point start, Point normal) {
        const Point nearest = other.at(other.farthest(-normal));
        if (const double distance = glm::dot(nearest - start, normal); distance > widest.distance)
            widest = {distance, normal, nearest};
    };
    for (std::size_t i = 0; i < of.edges() && widest.distance <= enough; ++i) consider(of.at(i), of.normal(i));
    // Nothing but its ends parts a line from what is in line with it.
    if (of.size() == 2)
        for (const std::size_t i : {0, 1}) consider(of.at(i + 1), left_of(of.normal(i)));
    return widest;
}

/// Whether `other` is beyond both edges at a sharp corner, or no more than `depth` short of that.
bool is_past_corner(const Convex& of, const Convex& other, double depth) {
    const auto is_past = [&](std::size_t edge, Point normal) {
        return glm::dot(other.at(other.farthest(-normal)) - of.at(edge), normal) > -depth;
    };
    if (of.size() < 3) return false;
    Point before = of.normal(of.size() - 1);
    for (std::size_t i = 0; i < of.size(); ++i) {
        const Point after = of.normal(i);
        if (std::abs(glm::dot(before, after)) < 0.75 && is_past(i, before) && is_past(i, after)) return true;
        before = after;
    }
    return false;
}

struct Nearest {
    double squared = HUGE_VAL;
    Point corner{0, 0}, on_edge{0, 0};
};

Nearest nearest_corner(const Convex& of, const Convex& to) {
    Nearest best;
    for (std::size_t i = 0; i < (to.size() == 2 ? 1 : to.size()); ++i) {
        const Point start = to.at(i), edge = to.at(i + 1) - start;
        const double per_length = to.size() > 1 ? 1 / glm::dot(edge, edge) : 0;
        for (std::size_t j = 0; j < of.size(); ++j) {
            const Point corner = of.at(j);
            const Point on_edge = start + edge * std::clamp(glm::dot(corner - start, edge) * per_length, 0.0, 1.0);
            if (const double squared = glm::dot(corner - on_edge, corner - on_edge); squared < best.squared)
                best = {squared, corner, on_edge};
        }
    }
    return best;
}

} // namespace

Box Box::at(const Place& place) const {
    const Point half = (max - min) / 2.0, centre = place.outer(middle());
    const Point reach = glm::abs(place.x_axis) * half.x + glm::abs(left_of(place.x_axis)) * half.y;
    return {centre - reach, centre + reach};
}

bool Box::meets(const Box& other, Point motion) const {
    double enters = 0, leaves = 1;
    for (const int axis : {0, 1}) {
        const double least = other.min[axis] - max[axis], most = other.max[axis] - min[axis];
        if (motion[axis] == 0) {
            if (least > 0 || most < 0) return false;
            continue;
        }
        enters = std::max(enters, (motion[axis] > 0 ? least : most) / motion[axis]);
        leaves = std::min(leaves, (motion[axis] > 0 ? most : least) / motion[axis]);
    }
    return enters <= leaves;
}

std::size_t Convex::farthest(Point direction) const {
    std::size_t best = 0;
    double most = glm::dot(corners[0], direction);
    for (std::size_t i = 1; i < size(); ++i)
        if (const double along = glm::dot(corners[i], direction); along > most) most = along, best = i;
    return best;
}

Point Convex::middle() const {
    Point sum(0);
    for (const Point corner : corners) sum += corner;
    return sum / static_cast<double>(size()) + shift;
}

Box Convex::bounds() const {
    Box box;
    for (const Point corner : corners) box.include({corner, corner});
    return {box.min + shift - radius, box.max + shift + radius};
}

std::size_t facing_edge(const Convex& shape, Point direction) {
    const std::size_t after = shape.farthest(direction), before = (after == 0 ? shape.size() : after) - 1;
    return glm::dot(shape.normal(before), direction) > glm::dot(shape.normal(after), direction) ? before : after;
}

Gap gap_between(const Convex& a, const Convex& b, double reach) {
    const double radii = a.radius + b.radius;
    const Side of_b = widest_side(b, a, reach + radii);
    if (of_b.distance > reach + radii) return {of_b.distance - radii};
    const Side of_a = widest_side(a, b, reach + radii);
    if (of_a.distance > reach + radii) return {of_a.distance - radii};

    const bool by_a = of_a.distance > of_b.distance + hair;
    double distance = by_a ? of_a.distance : of_b.distance;
    Point normal = by_a ? -of_a.normal : of_b.normal;
    Point point = by_a ? of_a.nearest : of_b.nearest - normal * distance;
    if (distance > 0 || a.size() + b.size() == 2) {
        const Nearest from_a = nearest_corner(a, b), from_b = nearest_corner(b, a);
        const bool is_a = from_a.squared <= from_b.squared;
        const Point on_a = is_a ? from_a.corner : from_b.on_edge;
        point = is_a ? from_a.on_edge : from_b.corner;
        const double apart = std::sqrt(std::min(from_a.squared, from_b.squared));
        // Where the nearest point is on an edge, that edge's normal is the more exact.
        if (apart > 0 && apart - distance > hair * 1e-3) normal = (on_a - point) / apart;
        distance = apart;
    }
    return {distance - radii, normal, point + normal * b.radius};
}

bool is_graze(const Convex& a, const Convex& b, double depth) {
    return a.radius + b.radius == 0 && (is_past_corner(a, b, depth) || is_past_corner(b, a, depth));
}

Manifold over_edge(const Convex& a, const Convex& b, std::size_t edge) {
    const Point normal = b.normal(edge), along = left_of(normal), start = b.at(edge);
    const auto locate = [&](Point p) { return Point(glm::dot(p - start, along), glm::dot(p - start, normal)); };
    const std::size_t own = a.size() > 1 ? facing_edge(a, -normal) : 0;
    Point low = locate(a.at(own)), high = locate(a.at(own + 1));
    if (low.x > high.x) std::swap(low, high);
    const double from = std::max(low.x, 0.0), to = std::min(high.x, locate(b.at(edge + 1)).x);
    if (from > to) return {};

    const auto gap_at = [&](double x) {
        const double width = high.x - low.x;
        const double height = width > hair ? glm::mix(low.y, high.y, (x - low.x) / width) : std::min(low.y, high.y);
        return Gap{height - a.radius - b.radius, normal, start + along * x + normal * b.radius};
    };
    return {{gap_at(from), gap_at(to)}, to - from > hair ? 2U : 1U};
}

Manifold manifold_of(const Convex& a, const Convex& b, const Gap& gap) {
    const Manifold alone{{gap}, 1};
    if (a.size() == 1 || b.size() == 1) return alone;
    const std::size_t of_a = facing_edge(a, -gap.normal), of_b = facing_edge(b, gap.normal);
    const double fit_a = -glm::dot(a.normal(of_a), gap.normal), fit_b = glm::dot(b.normal(of_b), gap.normal);
    if (std::max(fit_a, fit_b) < 0.999) return alone;
    const bool by_a = fit_a > fit_b + 1e-9;
    Manifold both = by_a ? over_edge(b, a, of_a) : over_edge(a, b, of_b);
    if (by_a)
        for (Gap& one : both.gaps) one = {one.distance, -one.normal, one.point + one.normal * one.distance};
    return both.count == 2 ? both : alone;
}

Point middle_of_contact(const Convex& a, const Convex& b, const Gap& gap, double tolerance) {
    const Manifold manifold = manifold_of(a, b, gap);
    const auto& [one, two] = manifold.gaps;
    const bool is_flat = manifold.count == 2 && std::abs(one.distance - two.distance) < tolerance;
    return is_flat ? (one.point + two.point) / 2.0 : gap.point;
}

// The distance is a convex function of the time, so Newton's method comes up to the impact and never passes it.
std::optional<Impact> sweep(Convex a, Point motion, const Convex& b, double margin) {
    const Point start = a.shift;
    Impact impact;
    for (int round = 0; round < 48; ++round) {
        impact.gap = gap_between(a, b);
        const double closing = -glm::dot(motion, impact.gap.normal), left = impact.gap.distance - margin;
        if (closing <= 0) return std::nullopt;
        if (left <= 2 * hair) break;
        // Shapes that stop just short of touching still have a normal.
        impact.time += (left - hair) / closing;
        if (impact.time > 1) return std::nullopt;
        a.shift = start + motion * impact.time;
    }
    return impact;
}

} // namespace orrery::physics
