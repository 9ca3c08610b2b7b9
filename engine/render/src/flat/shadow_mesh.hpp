#pragma once

#include "flat/placement.hpp"

#include <glm/common.hpp>

namespace orrery::render {

/// In pixels. It keeps the squares of lengths finite as floats.
inline constexpr double farthest = 1e12;

/// An upright rectangle of pixels.
struct PixelBox {
    glm::dvec2 min;
    glm::dvec2 max;

    static PixelBox around(glm::dvec2 point, double reach) { return {point - reach, point + reach}; }
    PixelBox joined(const PixelBox& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }
    PixelBox within(const PixelBox& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
};

/// The triangles that cover all that occluders' edges may shade, for shaders/shade_2d.glsl to fill in.
class ShadowMesh {
public:
    /// As shaders/shade.vert reads it.
    struct Vertex {
        Vec2 pixel;
        Vec4 edge;
        float shadow_length;
        float mark; ///< of a concave occluder, or 0
    };
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        bool has_marks = false;
    };
    /// A light, in pixels.
    struct Source {
        bool directional;
        glm::dvec2 place;  ///< or the way to a directional one
        double half_width; ///< for a directional one, a slope
        double stretch;    ///< of the occluders' shadow lengths
        PixelBox box;      ///< all that it lights
        Entity entity;
    };

    void clear() { vertices_.clear(); }
    /// Takes the occluders that the calls below use.
    void place(const Lighting2D& lighting, const Placement& placement);
    Range add_shadows(const Source& source);
    /// Fans that add up to each concave occluder's mark inside it, and to nothing outside.
    Range add_marks();

    std::span<const Vertex> vertices() const { return vertices_; }

private:
    struct Outline {
        std::size_t first;
        std::size_t count;
        PixelBox box;
        double shadow_length;
        float mark;
        Entity entity;
    };

    std::span<const glm::dvec2> corners(const Outline& outline) const {
        return std::span(corners_).subspan(outline.first, outline.count);
    }
    void add_edge(const Source& source, glm::dvec2 a, glm::dvec2 b, double shadow_length, float mark);

    std::vector<Outline> outlines_;
    std::vector<glm::dvec2> corners_; ///< each outline's turn from +x towards +y
    std::vector<Vertex> vertices_;
};

} // namespace orrery::render
