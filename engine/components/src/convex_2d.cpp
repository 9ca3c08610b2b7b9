// Cutting shapes into convex pieces.
#include <orrery/components/shape_2d.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <format>
#include <numbers>
#include <span>

namespace orrery {
namespace {

using glm::dvec2;
using Corners = std::vector<dvec2>;
using Pieces = std::expected<std::vector<Convex2D>, ShapeFlaw>;

/// How sharply the way through three points turns left. What rounding alone could cause counts as 0.
double turn(dvec2 before, dvec2 at, dvec2 after) {
    const dvec2 in = at - before, out = after - at;
    const double cross = in.x * out.y - in.y * out.x;
    return cross * cross <= 1e-11 * glm::dot(in, in) * glm::dot(out, out) ? 0 : cross;
}

double turn_at(const Corners& corners, std::size_t i) {
    const std::size_t n = corners.size();
    return turn(corners[(i + n - 1) % n], corners[i], corners[(i + 1) % n]);
}

/// Drops repeated corners and those on a straight way, and has the rest go counter-clockwise.
void tidy(Corners& corners) {
    for (std::size_t i = 0, kept = 0; corners.size() >= 3 && kept < corners.size(); i %= corners.size()) {
        if (turn_at(corners, i) == 0) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
            kept = 0;
        } else {
            ++i, ++kept;
        }
    }
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) area += turn(corners[0], corners[i - 1], corners[i]);
    if (area < 0) std::ranges::reverse(corners);
}

/// The first corner that turns right, or with none the number of corners.
std::size_t find_dent(const Corners& corners) {
    std::size_t i = 0;
    while (i < corners.size() && turn_at(corners, i) > 0) ++i;
    return i;
}

/// Of an outline that turns left at each corner, as a pentagram does too.
bool goes_around_once(const Corners& corners) {
    int laps = 0;
    for (std::size_t i = 0, n = corners.size(); i < n; ++i)
        laps += corners[(i + 1) % n].y <= corners[i].y && corners[(i + 2) % n].y > corners[(i + 1) % n].y;
    return laps == 1;
}

bool is_ear(const Corners& corners, std::size_t i) {
    const std::size_t n = corners.size();
    const dvec2 a = corners[(i + n - 1) % n], b = corners[i], c = corners[(i + 1) % n];
    return turn(a, b, c) > 0 && std::ranges::none_of(corners, [&](dvec2 p) {
               return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
}

struct Cutter {
    dvec2 offset, scale;

    Pieces operator()(const shape_2d::Box& box) const {
        if (!is_size(box.width)) return no_size("Box.width", box.width);
        if (!is_size(box.height)) return no_size("Box.height", box.height);
        const double x = box.width / 2, y = box.height / 2;
        return std::vector{placed({{-x, -y}, {x, -y}, {x, y}, {-x, y}})};
    }
    Pieces operator()(const shape_2d::Circle& circle) const {
        if (!is_size(circle.radius)) return no_size("Circle.radius", circle.radius);
        return std::vector{is_even() ? Convex2D{{offset * scale}, circle.radius * std::abs(scale.x)}
                                     : oval(circle.radius, 0)};
    }
    // One that is only made taller or thinner keeps round ends, as a character needs them.
    Pieces operator()(const shape_2d::Capsule& capsule) const {
        if (!is_size(capsule.half_height)) return no_size("Capsule.half_height", capsule.half_height);
        if (!is_size(capsule.radius)) return no_size("Capsule.radius", capsule.radius);
        const double radius = capsule.radius * std::abs(scale.x);
        const dvec2 half(0, (double{capsule.half_height} + capsule.radius) * std::abs(scale.y) - radius);
        if (half.y > 1e-6 * radius)
            return std::vector{Convex2D{{offset * scale - half, offset * scale + half}, radius}};
        return std::vector{is_even() ? Convex2D{{offset * scale}, radius} : oval(capsule.radius, capsule.half_height)};
    }
    Pieces operator()(const shape_2d::Segment& segment) const {
        return line("Segment", std::array{segment.a, segment.b});
    }
    Pieces operator()(const shape_2d::Polyline& path) const { return line("Polyline.vertices", path.vertices); }
    Pieces operator()(const shape_2d::Triangle& triangle) const {
        return polygon("Triangle", std::array{triangle.a, triangle.b, triangle.c});
    }
    Pieces operator()(const shape_2d::ConvexPolygon& shape) const {
        return polygon("ConvexPolygon.vertices", shape.vertices);
    }

private:
    static bool is_size(float size) { return size >= 0 && size <= max_shape_size; }
    static Pieces flaw(std::string_view field, std::string reason) {
        return std::unexpected(ShapeFlaw{std::string(field), std::move(reason)});
    }
    static Pieces no_size(std::string_view field, float size) {
        return flaw(field, std::format("{} is not within 0 to {}", size, max_shape_size));
    }
    static bool are_near(std::span<const Vec2> points) {
        return std::ranges::all_of(points, [](Vec2 p) { return is_size(std::abs(p.x)) && is_size(std::abs(p.y)); });
    }
    bool is_even() const { return std::abs(std::abs(scale.x) - std::abs(scale.y)) <= 1e-3 * std::abs(scale.x); }

    /// Convex corners. If no area is left of them, they become the line or the point that they span.
    Convex2D placed(Corners corners) const {
        for (dvec2& corner : corners) corner = (corner + offset) * scale;
        const auto [low, high] = std::ranges::minmax(corners, {}, [](dvec2 p) { return std::pair(p.x, p.y); });
        tidy(corners);
        if (corners.size() >= 3) return {std::move(corners)};
        return {low == high ? Corners{low} : Corners{low, high}};
    }
    Convex2D oval(double radius, double half_height) const {
        constexpr int steps = 16;
        Corners corners;
        for (const double side : {1.0, -1.0})
            for (int i = 0; i <= steps - (half_height == 0); ++i) {
                const double angle = std::numbers::pi * i / steps;
                corners.push_back(side * dvec2(radius * std::cos(angle), half_height + radius * std::sin(angle)));
            }
        return placed(std::move(corners));
    }
    Pieces line(std::string_view field, std::span<const Vec2> points) const {
        if (!are_near(points)) return flaw(field, "a point is not finite, or too far out");
        std::vector<Convex2D> pieces;
        for (std::size_t i = 1; i < points.size(); ++i)
            if (points[i - 1] != points[i]) pieces.push_back(placed({points[i - 1], points[i]}));
        if (pieces.empty()) return flaw(field, "the line is degenerate: it needs two different points");
        return pieces;
    }
    Pieces polygon(std::string_view field, std::span<const Vec2> points) const {
        if (!are_near(points)) return flaw(field, "a corner is not finite, or too far out");
        if (points.size() < 3 || points.size() > max_polygon_corners)
            return flaw(field, std::format("a polygon needs from 3 to {} vertices, and this has {}",
                                           max_polygon_corners, points.size()));
        Corners corners(points.begin(), points.end());
        tidy(corners);
        if (corners.size() < 3) return flaw(field, "the polygon is degenerate: its vertices are all in one line");
        if (const std::size_t dent = find_dent(corners); dent < corners.size())
            return flaw(field, std::format("the polygon is concave: its vertices make a dent at [{}, {}]",
                                           float(corners[dent].x), float(corners[dent].y)));
        if (!goes_around_once(corners)) return flaw(field, "the polygon is not convex: its vertices cross over");
        return std::vector{placed(std::move(corners))};
    }
};

} // namespace

Pieces pieces_of(const Shape2D& shape, Vec2 offset, Vec2 scale) {
    return std::visit(Cutter{offset, scale}, shape);
}

std::vector<Convex2D> pieces_within(Corners outline) {
    std::vector<Convex2D> pieces;
    for (tidy(outline); outline.size() >= 3; tidy(outline)) {
        if (find_dent(outline) == outline.size() && goes_around_once(outline)) {
            pieces.push_back({std::move(outline)});
            break;
        }
        const std::size_t n = outline.size();
        std::size_t ear = 0;
        while (ear < n && !is_ear(outline, ear)) ++ear;
        if (ear == n) break;
        pieces.push_back({{outline[(ear + n - 1) % n], outline[ear], outline[(ear + 1) % n]}});
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(ear));
    }
    return pieces;
}

} // namespace orrery
