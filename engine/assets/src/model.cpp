#include <orrery/assets/model.hpp>

#include <glm/common.hpp>

#include <optional>

namespace orrery {
namespace {

void extend(std::optional<Bounds>& bounds, Vec3 point) {
    bounds = bounds ? Bounds{glm::min(bounds->min, point), glm::max(bounds->max, point)} : Bounds{point, point};
}

// Vertex by vertex, since the box around a turned box is larger than what is in it.
void extend(std::optional<Bounds>& bounds, const Mesh& mesh, const Mat4& matrix) {
    for (const Vertex& vertex : mesh.vertices) extend(bounds, Vec3(matrix * Vec4(vertex.position, 1)));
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
    std::optional<Bounds> bounds;
    for (const Model::Part& part : model.parts)
        if (const Mesh& mesh = model.meshes[part.mesh]; mesh.topology == Mesh::Topology::Triangles)
            extend(bounds, mesh, part.matrix);
    return bounds.value_or(Bounds{});
}

void update_bounds(Model& model) {
    for (Mesh& mesh : model.meshes) {
        std::optional<Bounds> bounds;
        for (const Vertex& vertex : mesh.vertices) extend(bounds, vertex.position);
        mesh.bounds = bounds.value_or(Bounds{});
    }
    std::optional<Bounds> bounds;
    for (const Model::Part& part : model.parts) extend(bounds, model.meshes[part.mesh], part.matrix);
    model.bounds = bounds.value_or(Bounds{});
}

} // namespace orrery
