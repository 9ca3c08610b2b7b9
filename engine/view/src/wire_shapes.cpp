#include "wire_shapes.hpp"

#include <cmath>
#include <numbers>

namespace orrery::view {
namespace {

constexpr int circle = 32; // lines; a multiple of eight, so that the meridians meet the rings at their corners
constexpr int eighth = circle / 8;

/// The sine and cosine of so many 32nds of a turn.
Vec2 turn(int steps) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(steps) / circle;
    return {std::sin(angle), std::cos(angle)};
}

Vec3 around_y(int steps, float radius, float y) {
    const Vec2 place = turn(steps) * radius;
    return {place.x, y, place.y};
}

void add_line(Mesh& mesh, Vec3 from, Vec3 to) {
    for (const Vec3 end : {from, to}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({.position = end});
    }
}

void add_ring(Mesh& mesh, float radius, float y) {
    for (int i = 0; i < circle; ++i) add_line(mesh, around_y(i, radius, y), around_y(i + 1, radius, y));
}

/// A globe's grid, from its top down by so many steps. It has no ring where it ends.
void add_globe(Mesh& mesh, int steps) {
    for (int down = 0; down < steps; ++down) {
        const Vec2 upper = turn(down), lower = turn(down + 1);
        if (down != 0 && down % eighth == 0) add_ring(mesh, upper.x, upper.y);
        for (int side = 0; side < circle; side += eighth)
            add_line(mesh, around_y(side, upper.x, upper.y), around_y(side, lower.x, lower.y));
    }
}

void add_box(Mesh& mesh) {
    for (const float a : {-1.F, 1.F}) {
        for (const float b : {-1.F, 1.F}) {
            add_line(mesh, {-1, a, b}, {1, a, b});
            add_line(mesh, {a, -1, b}, {a, 1, b});
            add_line(mesh, {a, b, -1}, {a, b, 1});
        }
    }
}

void add_cylinder(Mesh& mesh) {
    add_ring(mesh, 1, 1);
    add_ring(mesh, 1, -1);
    for (int side = 0; side < circle; side += eighth) add_line(mesh, around_y(side, 1, 1), around_y(side, 1, -1));
}

} // namespace

Model make_wire(Wire wire) {
    Model model{
        .meshes = {Mesh{.topology = Mesh::Topology::Lines}}, .materials = {Material{}}, .parts = {Model::Part{}}};
    Mesh& mesh = model.meshes[0];
    switch (wire) {
    case Wire::Box: add_box(mesh); break;
    case Wire::Sphere: add_globe(mesh, circle / 2); break;
    case Wire::Cylinder: add_cylinder(mesh); break;
    case Wire::Dome: add_globe(mesh, circle / 4); break;
    }
    update_bounds(model);
    return model;
}

} // namespace orrery::view
