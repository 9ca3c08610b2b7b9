#pragma once

#include <orrery/components/math.hpp>
#include <orrery/reflect/variant.hpp>

#include <expected>
#include <vector>

namespace orrery {

/// No coordinate or size of a shape is larger.
inline constexpr float max_shape_size = 1e7F;
/// The time to test two polygons grows with the product of their corners.
inline constexpr std::size_t max_polygon_corners = 1024;

namespace shape_2d {

struct Box {
    static constexpr std::string_view tag = "Box";
    float width = 32;
    float height = 32;

    static void describe(reflect::Describe<Box>& type);
};

struct Circle {
    static constexpr std::string_view tag = "Circle";
    float radius = 16;

    static void describe(reflect::Describe<Circle>& type);
};

/// Upright. `half_height` is that of the straight part.
struct Capsule {
    static constexpr std::string_view tag = "Capsule";
    float half_height = 16;
    float radius = 16;

    static void describe(reflect::Describe<Capsule>& type);
};

struct Segment {
    static constexpr std::string_view tag = "Segment";
    Vec2 a{0, 0};
    Vec2 b{0, 0};

    static void describe(reflect::Describe<Segment>& type);
};

struct Triangle {
    static constexpr std::string_view tag = "Triangle";
    Vec2 a{0, 0};
    Vec2 b{0, 0};
    Vec2 c{0, 0};

    static void describe(reflect::Describe<Triangle>& type);
};

/// Its corners may go around either way.
struct ConvexPolygon {
    static constexpr std::string_view tag = "ConvexPolygon";
    std::vector<Vec2> vertices{};

    static void describe(reflect::Describe<ConvexPolygon>& type);
};

/// A line through the points, solid from both sides. To close it, repeat the first.
struct Polyline {
    static constexpr std::string_view tag = "Polyline";
    std::vector<Vec2> vertices{};

    static void describe(reflect::Describe<Polyline>& type);
};

} // namespace shape_2d

using Shape2D = std::variant<shape_2d::Box, shape_2d::Circle, shape_2d::Capsule, shape_2d::Segment, shape_2d::Triangle,
                             shape_2d::ConvexPolygon, shape_2d::Polyline>;

/// All that lies within `radius` of a point, a line or a convex polygon. Every 2D shape is made of these.
struct Convex2D {
    /// Counter-clockwise, with no three in a line.
    std::vector<glm::dvec2> corners;
    double radius = 0;

    bool operator==(const Convex2D&) const = default;
};

/// Why there can be no such shape.
struct ShapeFlaw {
    /// Such as "Circle.radius".
    std::string field;
    std::string reason;
};

/// The shape, moved by `offset` and then scaled. A circle that is scaled out of round becomes a polygon.
std::expected<std::vector<Convex2D>, ShapeFlaw> pieces_of(const Shape2D& shape, Vec2 offset = {0, 0},
                                                          Vec2 scale = {1, 1});
/// The same for any outline that does not cross itself. One that does gives as much as can be made sense of.
std::vector<Convex2D> pieces_within(std::vector<glm::dvec2> outline);

} // namespace orrery
