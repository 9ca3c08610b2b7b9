#include "flat/shadow_mesh.hpp"

#include "vulkan/handle.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::render {
namespace {

using Point = glm::dvec2;

/// Marks are summed as 16-bit floats, which hold several times this exactly.
constexpr int most_marks = 255;

double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
Point turned(Point vector, double sin, double cos) {
    return {cos * vector.x - sin * vector.y, sin * vector.x + cos * vector.y};
}
Point after(std::span<const Point> corners, std::size_t i) {
    return corners[i + 1 == corners.size() ? 0 : i + 1];
}

double twice_the_area(std::span<const Point> corners) {
    double sum = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i)
        sum += cross(corners[i] - corners[0], corners[i + 1] - corners[0]);
    return sum;
}

bool is_concave(std::span<const Point> corners) {
    Point last = corners[0] - corners.back();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point edge = after(corners, i) - corners[i];
        if (cross(last, edge) < 0) return true;
        if (edge != Point(0)) last = edge;
    }
    return false;
}

bool holds(std::span<const Point> corners, Point point) {
    bool inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point a = corners[i] - point, b = after(corners, i) - point;
        if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
    }
    return inside;
}

/// A box, less what up to three lines cut off.
class Hull {
public:
    explicit Hull(const PixelBox& box) : corners_{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}} {}

    /// Keeps what lies along `inward` from the line through `point`, and a pixel more for smoothing.
    void keep(Point point, Point inward) {
        const Hull whole = *this;
        count_ = 0;
        for (std::size_t i = 0; i < whole.count_ && count_ + 2 <= corners_.size(); ++i) {
            const Point a = whole.corners()[i], b = after(whole.corners(), i);
            const double from = glm::dot(a - point, inward) + 1, to = glm::dot(b - point, inward) + 1;
            if (from >= 0) corners_[count_++] = a;
            if ((from >= 0) != (to >= 0)) corners_[count_++] = a + (b - a) * (from / (from - to));
        }
    }
    std::span<const Point> corners() const { return std::span(corners_).first(count_); }

private:
    std::array<Point, 9> corners_;
    std::size_t count_ = 4;
};

/// Of the rays from the light past this corner, the one that is turned furthest to one side. None if the light is
/// so near that they go every way.
std::optional<Point> outermost_ray(const ShadowMesh::Source& source, Point corner, double side) {
    if (source.directional) {
        const double cos = 1 / std::sqrt(1 + source.half_width * source.half_width);
        return turned(-source.place, side * source.half_width * cos, cos);
    }
    const double away = glm::distance(corner, source.place);
    if (away <= source.half_width + 1) return {};
    const double sin = source.half_width / away;
    return turned((corner - source.place) / away, side * sin, std::sqrt(1 - sin * sin));
}

} // namespace

void ShadowMesh::place(const Lighting2D& lighting, const Placement& placement) {
    outlines_.clear();
    corners_.clear();
    int marks = 0;
    for (const PacketOccluder& occluder : lighting.occluders) {
        if (occluder.count < 2 || std::size_t{occluder.first} + occluder.count > lighting.corners.size()) continue;
        const std::size_t first = corners_.size();
        for (const Vec2 corner : std::span(lighting.corners).subspan(occluder.first, occluder.count))
            corners_.push_back(glm::clamp(placement.to_pixel(corner), -farthest, farthest));
        const std::span placed = std::span(corners_).subspan(first);
        if (twice_the_area(placed) < 0) std::ranges::reverse(placed);

        PixelBox box = PixelBox::around(placed[0], 0);
        for (const Point corner : placed) box = box.joined(PixelBox::around(corner, 0));
        outlines_.push_back({first, placed.size(), box, double{occluder.shadow_length} * placement.scale,
                             is_concave(placed) ? static_cast<float>(marks++ % most_marks + 1) : 0, occluder.entity});
    }
}

ShadowMesh::Range ShadowMesh::add_shadows(const Source& source) {
    Range range{.first = count_of(vertices_)};
    const PixelBox between = source.box.joined(PixelBox::around(source.place, source.half_width + 1));
    for (const Outline& outline : outlines_) {
        if (!source.directional && outline.box.within(between).empty()) continue;
        if (outline.entity != Entity{} && outline.entity == source.entity) continue;
        const std::span points = corners(outline);
        // To a light inside it, an outline is a room's walls, which do shade the room.
        const float mark = outline.mark > 0 && (source.directional || !holds(points, source.place)) ? outline.mark : 0;
        const std::size_t before = vertices_.size();
        for (std::size_t i = 0; i < points.size(); ++i)
            add_edge(source, points[i], after(points, i), std::min(outline.shadow_length * source.stretch, farthest),
                     mark);
        range.has_marks |= mark > 0 && vertices_.size() > before;
    }
    range.count = count_of(vertices_) - range.first;
    return range;
}

void ShadowMesh::add_edge(const Source& source, Point a, Point b, double shadow_length, float mark) {
    if (a == b) return;
    const Point along = glm::normalize(b - a), outward(along.y, -along.x);
    // An edge shades its outer side, and so only from what part of the light is on its inner side.
    const double in_front = glm::dot(source.directional ? source.place : source.place - a, outward);
    if (in_front >= source.half_width) return;

    PixelBox box = source.box;
    if (shadow_length > 0) {
        const double reach = shadow_length + source.half_width * (source.directional ? shadow_length : 1) + 1;
        box = box.within(PixelBox::around(a, reach).joined(PixelBox::around(b, reach)));
        if (box.empty()) return;
    }
    Hull hull(box);
    hull.keep(a, outward);
    for (const auto& [corner, side] : {std::pair(a, -1.0), std::pair(b, 1.0)})
        if (const auto ray = outermost_ray(source, corner, side); ray && glm::dot(*ray, outward) > 0)
            hull.keep(corner, side * Point(ray->y, -ray->x));

    const std::span points = hull.corners();
    for (std::size_t i = 1; i + 1 < points.size(); ++i)
        for (const Point point : {points[0], points[i], points[i + 1]})
            vertices_.push_back({Vec2(point), Vec4(a, b), static_cast<float>(shadow_length), mark});
}

ShadowMesh::Range ShadowMesh::add_marks() {
    const std::uint32_t first = count_of(vertices_);
    for (const Outline& outline : outlines_) {
        if (outline.mark == 0) continue;
        const std::span points = corners(outline);
        for (std::size_t i = 1; i + 1 < points.size(); ++i)
            for (const Point point : {points[0], points[i], points[i + 1]})
                vertices_.push_back({Vec2(point), Vec4(0), 0, outline.mark});
    }
    return {first, count_of(vertices_) - first, true};
}

} // namespace orrery::render
