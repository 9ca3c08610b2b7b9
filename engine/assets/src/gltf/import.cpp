// From assimp's scene to a Model.
#include "materials.hpp"
#include "plain_copy.hpp"

#include <orrery/components/unit_vector.hpp>
#include <orrery/scene/files.hpp>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace orrery {
namespace {

using gltf::Fault;

Vec3 to_vec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Vec3 face_normal(const Mesh& mesh, std::size_t first_corner) {
    const auto corner = [&](int i) { return glm::dvec3(mesh.vertices[mesh.indices[first_corner + i]].position); };
    return unit_vector(glm::cross(corner(1) - corner(0), corner(2) - corner(0))).value_or(Vertex().normal);
}

/// Gives each triangle vertices of its own, which face as it does.
void make_flat(Mesh& mesh) {
    std::vector<Vertex> corners;
    corners.reserve(mesh.indices.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const Vec3 normal = face_normal(mesh, first);
        for (std::size_t i = first; i < first + 3; ++i) {
            corners.emplace_back(mesh.vertices[mesh.indices[i]]).normal = normal;
            mesh.indices[i] = static_cast<std::uint32_t>(i);
        }
    }
    mesh.vertices = std::move(corners);
}

void import_normals(const aiMesh& from, Mesh& mesh) {
    const bool triangles = mesh.topology == Mesh::Topology::Triangles;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::optional<Vec3> given = unit_vector(to_vec3(from.mNormals[mesh.indices[i]]));
        if (given || triangles) mesh.vertices[mesh.indices[i]].normal = given ? *given : face_normal(mesh, i - i % 3);
    }
}

Mesh import_mesh(const aiMesh& from) {
    using enum Mesh::Topology;
    const unsigned corners = from.mFaces[0].mNumIndices;
    Mesh mesh{.topology = corners == 1 ? Points : corners == 2 ? Lines : Triangles, .material = from.mMaterialIndex};
    mesh.vertices.resize(from.mNumVertices);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        vertex.position = to_vec3(from.mVertices[i]);
        // assimp turns v over, to go up the image.
        if (const aiVector3D* uv = from.mTextureCoords[0]) vertex.uv = {uv[i].x, 1 - uv[i].y};
        if (const aiColor4D* color = from.mColors[0]) vertex.color = {color[i].r, color[i].g, color[i].b, color[i].a};
    }
    mesh.indices.reserve(std::size_t{from.mNumFaces} * corners);
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces))
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + corners);

    if (from.HasNormals())
        import_normals(from, mesh);
    else if (mesh.topology == Triangles)
        make_flat(mesh);
    return mesh;
}

void import_parts(const aiNode& node, const Mat4& above, Model& model) {
    // assimp's matrices go by rows. glTF's have no perspective, so the last is left as it is.
    Mat4 local(1);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column) local[column][row] = node.mTransformation[row][column];
    const Mat4 matrix = above * local;
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) model.parts.push_back({mesh, matrix});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) import_parts(*child, matrix, model);
}

void refuse_overflow(const Model& model) {
    for (const Model::Part& part : model.parts) {
        const Bounds& bounds = model.meshes[part.mesh].bounds;
        const Vec4 reach(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)), 1);
        Vec4 farthest(0);
        for (int column = 0; column < 4; ++column) farthest += glm::abs(part.matrix[column]) * reach[column];
        if (!std::isfinite(farthest.x + farthest.y + farthest.z))
            throw Fault{"its nodes move a mesh to a place that is not finite"};
    }
}

Model import_model(gltf::Source& source, const ImageSource& images) {
    Assimp::Importer importer;
    {
        const std::string glb = plain_copy(source);
        if (glb.empty()) {
            source.note({"the model's default scene has nothing to draw"});
            return {};
        }
        if (!importer.ReadFileFromMemory(glb.data(), glb.size(), 0, "glb"))
            throw Fault{std::string("the model cannot be imported: ") + importer.GetErrorString()};
    }
    const aiScene& scene = *importer.GetScene();
    Model model;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) model.meshes.push_back(import_mesh(*mesh));
    import_parts(*scene.mRootNode, Mat4(1), model);
    update_bounds(model);
    refuse_overflow(model);
    model.materials = import_materials(scene, source, images);
    return model;
}

} // namespace

std::expected<Model, Diagnostic> read_model(const std::filesystem::path& file, Diagnostics& problems,
                                            const ImageSource& images) {
    gltf::Source source(file, problems);
    try {
        return read_file(file).transform([&](std::string bytes) {
            source.open(std::move(bytes));
            return import_model(source, images);
        });
    } catch (const Fault& fault) {
        return std::unexpected(source.describe(fault));
    } catch (const std::bad_alloc&) {
        return std::unexpected(source.describe({"there is not enough memory for the model"}));
    }
}

} // namespace orrery
