#include <orrery/assets/shapes.hpp>

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace orrery {
namespace {

constexpr float radius = 0.5F;
/// Around the Y axis. A multiple of four, so that a vertex lies on each side of the bounds.
constexpr int segments = 32;
constexpr int quarter = segments / 4;

/// The sine and cosine of a number of segments. At right angles they are exact, so that seams and poles close.
Vec2 turn(int steps) {
    const double angle = 2 * std::numbers::pi * (steps % segments) / segments;
    const auto snap = [](double value) { return std::abs(value) < 1e-9 ? 0 : static_cast<float>(value); };
    return {snap(std::sin(angle)), snap(std::cos(angle))};
}

std::uint32_t next_index(const Mesh& mesh) {
    return static_cast<std::uint32_t>(mesh.vertices.size());
}

/// A square of side 1 that shows the whole image, with its top towards `up`.
void add_square(Mesh& mesh, Vec3 centre, Vec3 normal, Vec3 up) {
    const Vec3 right = glm::cross(up, normal);
    const std::uint32_t first = next_index(mesh);
    for (const Vec2 uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)})
        mesh.vertices.push_back({centre + right * (uv.x - 0.5F) + up * (0.5F - uv.y), normal, uv});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

/// The end of a cylinder, at the top for 1 and the bottom for -1.
void add_disc(Mesh& mesh, float side) {
    const Vec3 normal(0, side, 0);
    const std::uint32_t centre = next_index(mesh);
    mesh.vertices.push_back({normal * 0.5F, normal, {0.5F, 0.5F}});
    for (std::uint32_t i = 0; i < segments; ++i) {
        const Vec2 at = turn(static_cast<int>(i)) * radius;
        mesh.vertices.push_back({{at.x, side * 0.5F, side * at.y}, normal, at + 0.5F});
        mesh.indices.insert(mesh.indices.end(), {centre, centre + 1 + i, centre + 1 + (i + 1) % segments});
    }
}

/// A circle of latitude, `steps` down from the pole of a sphere whose centre is at `height`.
struct Ring {
    int steps;
    float height;
    float v;
};

/// Joins rings from the top down. The image goes around them once, with its middle at +Z.
void add_rings(Mesh& mesh, std::span<const Ring> rings) {
    for (const Ring& ring : rings) {
        const Vec2 down = turn(ring.steps);
        for (int i = 0; i <= segments; ++i) {
            const Vec2 around = -turn(i) * down.x;
            const Vec3 normal(around.x, down.y, around.y);
            const std::uint32_t here = next_index(mesh), above = here - segments - 1;
            mesh.vertices.push_back(
                {normal * radius + Vec3(0, ring.height, 0), normal, {static_cast<float>(i) / segments, ring.v}});
            if (&ring == rings.data() || i == segments) continue;
            // At a pole, one of a square's two triangles has no area.
            if ((&ring - 1)->steps != 0) mesh.indices.insert(mesh.indices.end(), {above, here, above + 1});
            if (ring.steps != 2 * quarter) mesh.indices.insert(mesh.indices.end(), {above + 1, here, here + 1});
        }
    }
}

/// A sphere that is pulled apart at its equator. The image is spread evenly from pole to pole.
void add_capsule(Mesh& mesh, float half_height) {
    const float cap = std::numbers::pi_v<float> * radius / 2, length = 2 * (cap + half_height);
    const auto arc = [&](int steps) { return cap * static_cast<float>(steps) / quarter / length; };
    std::vector<Ring> rings;
    for (int i = 0; i <= quarter; ++i) rings.push_back({i, half_height, arc(i)});
    for (int i = half_height > 0 ? quarter : quarter + 1; i <= 2 * quarter; ++i)
        rings.push_back({i, -half_height, 1 - arc(2 * quarter - i)});
    add_rings(mesh, rings);
}

} // namespace

Model make_shape(Shape3D shape) {
    const Vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    Model model;
    model.materials.push_back({.metallic = 1, .roughness = 1});
    model.parts.emplace_back();
    Mesh& mesh = model.meshes.emplace_back();
    switch (shape) {
    case Shape3D::Box:
    case Shape3D::Mesh:
        for (const Vec3 side : {z, x, -z, -x}) add_square(mesh, side * 0.5F, side, y);
        add_square(mesh, y * 0.5F, y, -z);
        add_square(mesh, y * -0.5F, -y, z);
        break;
    case Shape3D::Sphere: add_capsule(mesh, 0); break;
    case Shape3D::Capsule: add_capsule(mesh, 0.5F); break;
    case Shape3D::Cylinder:
        add_rings(mesh, std::array{Ring{quarter, 0.5F, 0}, Ring{quarter, -0.5F, 1}});
        add_disc(mesh, 1);
        add_disc(mesh, -1);
        break;
    case Shape3D::Plane: add_square(mesh, Vec3(0), y, -z); break;
    }
    update_bounds(model);
    return model;
}

} // namespace orrery
