#include "jolt/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace orrery::physics {
namespace {

using Kind = ShapeSpec::Kind;
using Made = std::expected<JPH::RefConst<JPH::Shape>, std::string>;

/// How much corners are rounded, which makes contacts cheaper. A small shape must keep its form.
float rounding(float least_half_extent) {
    return std::min(JPH::cDefaultConvexRadius, least_half_extent / 10);
}

/// Jolt's builders have tolerances in metres. So a model is built at a size that suits them, and scaled from there.
/// A power of two changes no digit of it.
float build_scale(const ShapeSpec& spec) {
    if (!spec.model) return 1;
    const Vec3 extent = spec.model->bounds.max - spec.model->bounds.min;
    const float longest = std::max({extent.x, extent.y, extent.z, 1e-20F});
    const float to_unit = std::ldexp(1.0F, -std::ilogb(longest));
    return spec.kind == Kind::ModelHull ? to_unit : std::max(1.0F, 16 * to_unit);
}

/// The shape that `spec` is a scaled copy of, which may be itself.
ShapeSpec base_of(ShapeSpec spec) {
    spec.scale = Vec3(build_scale(spec));
    return spec;
}

Made make_hull(const JPH::Array<JPH::Vec3>& points) {
    const JPH::ShapeSettings::ShapeResult result = JPH::ConvexHullShapeSettings(points, 0.01F).Create();
    // Jolt makes a hull of points in one plane too, but it has no mass.
    if (result.HasError() || !(result.Get()->GetVolume() > 1e-7F))
        return std::unexpected("the hull is flat, and a dynamic body needs some volume");
    return result.Get().GetPtr();
}

/// Rings of points on a capsule or a cylinder.
Made make_round_hull(const ShapeSpec& spec) {
    const bool capped = spec.kind == Kind::Ellipsoid;
    const int rings = capped ? 5 : 1, around = capped ? 24 : 48;
    JPH::Array<JPH::Vec3> points;
    for (const float side : {-1.0F, 1.0F}) {
        if (capped) points.emplace_back(0, side * (spec.size.y + spec.size.x), 0);
        for (int ring = 0; ring < rings; ++ring) {
            const float latitude = JPH::JPH_PI / 2 * static_cast<float>(ring) / static_cast<float>(rings);
            const float radius = spec.size.x * JPH::Cos(latitude), y = spec.size.y + spec.size.x * JPH::Sin(latitude);
            for (int i = 0; i < around; ++i) {
                const float angle = 2 * JPH::JPH_PI * static_cast<float>(i) / static_cast<float>(around);
                points.emplace_back(radius * JPH::Cos(angle), side * y, radius * JPH::Sin(angle));
            }
        }
    }
    return make_hull(points);
}

Made make_from_model(const ShapeSpec& spec) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const Model::Part& part : spec.model->parts) {
        const Mesh& mesh = spec.model->meshes[part.mesh];
        if (mesh.topology != Mesh::Topology::Triangles) continue;
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const Vertex& vertex : mesh.vertices) {
            const Vec3 place = Vec3(part.matrix * Vec4(vertex.position, 1)) * spec.scale;
            vertices.emplace_back(place.x, place.y, place.z);
        }
        const std::size_t second = glm::determinant(glm::mat3(part.matrix)) < 0 ? 2 : 1;
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
            triangles.emplace_back(first + mesh.indices[i], first + mesh.indices[i + second],
                                   first + mesh.indices[i + 3 - second], 0);
    }
    if (triangles.empty()) return std::unexpected("the model has no triangles");

    JPH::Array<JPH::Vec3> corners;
    for (const JPH::IndexedTriangle& triangle : triangles)
        for (const std::uint32_t index : triangle.mIdx) corners.emplace_back(vertices[index]);
    if (spec.kind == Kind::ModelHull) return make_hull(corners);

    // From loose triangles Jolt welds the vertices that a model repeats for its normals, so that seams catch nothing.
    JPH::TriangleList loose;
    for (std::size_t i = 0; i < corners.size(); i += 3) loose.emplace_back(corners[i], corners[i + 1], corners[i + 2]);
    const JPH::ShapeSettings::ShapeResult result = JPH::MeshShapeSettings(loose).Create();
    if (result.HasError())
        return std::unexpected("the model has no usable surface (" + std::string(result.GetError()) + ")");
    return result.Get().GetPtr();
}

Made make(const ShapeSpec& spec) {
    const Vec3 size = spec.size;
    switch (spec.kind) {
    case Kind::None:
    case Kind::Flat: break;
    case Kind::Box: return new JPH::BoxShape(to_jolt(size), rounding(std::min({size.x, size.y, size.z})));
    case Kind::Sphere: return new JPH::SphereShape(size.x);
    case Kind::Capsule: return new JPH::CapsuleShape(size.y, size.x);
    case Kind::Cylinder: return new JPH::CylinderShape(size.y, size.x, rounding(std::min(size.x, size.y)));
    case Kind::Plane: return new JPH::PlaneShape(JPH::Plane(to_jolt(size), 0), nullptr, 2 * max_coordinate);
    case Kind::Ellipsoid:
    case Kind::OvalPrism: return make_round_hull(spec);
    case Kind::ModelHull:
    case Kind::ModelSurface: return make_from_model(spec);
    }
    return new JPH::EmptyShape;
}

} // namespace

// The order of addresses only serves to find an entry.
bool Shapes::Order::operator()(const ShapeSpec& a, const ShapeSpec& b) const {
    const auto key = [](const ShapeSpec& s) {
        return std::tie(s.kind, s.size.x, s.size.y, s.size.z, s.scale.x, s.scale.y, s.scale.z, s.model);
    };
    return key(a) < key(b);
}

std::expected<void, std::string> Shapes::acquire(const ShapeSpec& spec) {
    if (spec.kind == Kind::Flat) return {};
    auto entry = entries_.find(spec);
    if (entry == entries_.end()) {
        const ShapeSpec base = base_of(spec);
        Made made;
        if (base == spec)
            made = make(spec);
        else if (auto acquired = acquire(base); !acquired)
            return acquired;
        else
            made = new JPH::ScaledShape(find(base), to_jolt(spec.scale / base.scale));
        if (!made) return std::unexpected(std::move(made).error());
        entry = entries_.emplace(spec, Entry{*made}).first;
    }
    ++entry->second.users;
    return {};
}

void Shapes::release(const ShapeSpec& spec) {
    if (spec.kind != Kind::Flat && --entries_.at(spec).users == 0) idle_.push_back(spec);
}

void Shapes::trim() {
    while (!idle_.empty()) {
        const ShapeSpec spec = std::move(idle_.back());
        idle_.pop_back();
        const auto entry = entries_.find(spec);
        if (entry == entries_.end() || entry->second.users != 0) continue;
        entries_.erase(entry);
        if (const ShapeSpec base = base_of(spec); base != spec) release(base);
    }
}

} // namespace orrery::physics
