// Distances between convex shapes in the plane. All of 2D physics' contacts and queries come down to these.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <optional>
#include <span>

namespace orrery::physics {

using Point = glm::dvec2;

/// A quarter turn counter-clockwise.
inline Point left_of(Point v) {
    return {-v.y, v.x};
}

/// Where one space stands in another.
struct Place {
    Point origin{0, 0};
    Point x_axis{1, 0};

    Point turn(Point v) const { return x_axis * v.x + left_of(x_axis) * v.y; }
    Point unturn(Point v) const { return {glm::dot(v, x_axis), glm::dot(v, left_of(x_axis))}; }
    Point outer(Point inner) const { return origin + turn(inner); }
    Point inner(Point outer) const { return unturn(outer - origin); }
    /// The same place as `other` sees it.
    Place within(const Place& other) const { return {other.inner(origin), other.unturn(x_axis)}; }
};

struct Box {
    Point min{HUGE_VAL, HUGE_VAL};
    Point max{-HUGE_VAL, -HUGE_VAL};

    Point middle() const { return (min + max) / 2.0; }
    Box widened(double by) const { return {min - by, max + by}; }
    void include(const Box& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
    /// The upright box around this one, as it stands at a place.
    Box at(const Place& place) const;
    /// Whether this meets `other` anywhere along a move.
    bool meets(const Box& other, Point motion) const;
};

/// All within `radius` of one corner, the line between two, or a polygon of more that go counter-clockwise.
struct Convex {
    std::span<const Point> corners;
    double radius = 0;
    /// Added to each corner.
    Point shift{0, 0};

    std::size_t size() const { return corners.size(); }
    /// Counts on past the last corner, once.
    Point at(std::size_t i) const { return corners[i < size() ? i : i - size()] + shift; }
    /// Outwards, of the edge from corner `i` to the next.
    Point normal(std::size_t i) const { return glm::normalize(left_of(at(i) - at(i + 1))); }
    std::size_t edges() const { return size() > 1 ? size() : 0; }
    /// The first of the corners that lie farthest that way.
    std::size_t farthest(Point direction) const;
    Point middle() const;
    Box bounds() const;
};

/// Of the two edges at the corner that lies farthest that way, the one that faces it more.
std::size_t facing_edge(const Convex& shape, Point direction);

struct Gap {
    /// Below 0, how deep they are in each other.
    double distance = 0;
    /// From the second shape towards the first.
    Point normal{0, 1};
    /// On the second's surface.
    Point point{0, 0};
};

/// Past `reach`, only the distance means anything, and it may be too small.
Gap gap_between(const Convex& a, const Convex& b, double reach = HUGE_VAL);

/// Whether two shapes with no radius meet only corner to corner, and by no more than `depth` either way.
bool is_graze(const Convex& a, const Convex& b, double depth);

/// Up to two gaps with one normal.
struct Manifold {
    std::array<Gap, 2> gaps{};
    std::size_t count = 0;
};

/// Where `a` is over an edge of `b`: at each end of the stretch that they share.
Manifold over_edge(const Convex& a, const Convex& b, std::size_t edge);
/// What holds two shapes apart: the ends of the stretch where they lie edge to edge, or else `gap` alone.
Manifold manifold_of(const Convex& a, const Convex& b, const Gap& gap);

/// The middle of the stretch where they lie edge to edge, to within `tolerance`, or else the gap's own point. Pushed at
/// one end of that stretch, a body would spin.
Point middle_of_contact(const Convex& a, const Convex& b, const Gap& gap, double tolerance);

struct Impact {
    /// The share of the move, from 0 to 1.
    double time = 0;
    Gap gap;
};

/// When `a`, on a straight move, comes within `margin` of `b`. If it is that near already, only a move nearer counts.
std::optional<Impact> sweep(Convex a, Point motion, const Convex& b, double margin = 0);

} // namespace orrery::physics
