#include <orrery/assets/model.hpp>

#include <glm/common.hpp>

#include <optional>

namespace orrery {
namespace {

void extend(std::optional<Bounds>& bounds, Vec3 point) {
    bounds = bounds ? Bounds{glm::min(bounds->min, point), glm::max(bounds->max, point)} : Bounds{point, point};
}

// Vertex by vertex, since the box around a turned box is larger than what is in it. But a small file can use a large
// mesh very many times, and past a second's work the boxes have to do.
Bounds parts_bounds(const Model& model, bool only_triangles) {
    std::size_t vertices_left = 200'000'000;
    std::optional<Bounds> bounds;
    for (const Model::Part& part : model.parts) {
        const Mesh& mesh = model.meshes[part.mesh];
        if (only_triangles && mesh.topology != Mesh::Topology::Triangles) continue;
        const auto add = [&](Vec3 point) { extend(bounds, Vec3(part.matrix * Vec4(point, 1))); };
        if (mesh.vertices.size() <= vertices_left) {
            vertices_left -= mesh.vertices.size();
            for (const Vertex& vertex : mesh.vertices) add(vertex.position);
        } else {
            for (int corner = 0; corner < 8; ++corner)
                add(glm::mix(mesh.bounds.min, mesh.bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4)));
        }
    }
    return bounds.value_or(Bounds{});
}

} // namespace

std::size_t triangle_count(const Model& model) {
    std::size_t count = 0;
    for (const Model::Part& part : model.parts)
        if (const Mesh& mesh = model.meshes[part.mesh]; mesh.topology == Mesh::Topology::Triangles)
            count += mesh.indices.size() / 3;
    return count;
}

Bounds triangle_bounds(const Model& model) {
    return parts_bounds(model, true);
}

void update_bounds(Model& model) {
    for (Mesh& mesh : model.meshes) {
        std::optional<Bounds> bounds;
        for (const Vertex& vertex : mesh.vertices) extend(bounds, vertex.position);
        mesh.bounds = bounds.value_or(Bounds{});
    }
    model.bounds = parts_bounds(model, false);
}

} // namespace orrery
