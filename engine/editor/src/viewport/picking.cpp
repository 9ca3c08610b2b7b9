#include "viewport/picking.hpp"

#include "editing/pose.hpp"
#include "viewport/extent.hpp"
#include "viewport/markers.hpp"

#include <orrery/ecs/world.hpp>
#include <orrery/tiles/tilemap.hpp>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

using glm::dvec3;

constexpr double missed = HUGE_VAL;

/// A ray in something's own space. Distances along it stay the world's.
struct LocalRay {
    LocalRay(const Ray& ray, const Mat4& pose) {
        // What is scaled to nothing along one axis is still seen from the side.
        glm::dmat4 matrix(pose);
        for (int axis = 0; axis < 3; ++axis)
            if (dvec3(matrix[axis]) == dvec3(0))
                matrix[axis] = {glm::cross(dvec3(matrix[(axis + 1) % 3]), dvec3(matrix[(axis + 2) % 3])) * 1e-7, 0};
        matrix = glm::inverse(matrix);
        from = matrix * glm::dvec4(ray.from, 1);
        along = matrix * glm::dvec4(ray.along, 0);
    }

    bool meets(const Bounds& box) const {
        double enters = 0, leaves = missed;
        for (int axis = 0; axis < 3; ++axis) {
            const double a = (box.min[axis] - from[axis]) / along[axis], b = (box.max[axis] - from[axis]) / along[axis];
            enters = std::max(enters, std::min(a, b));
            leaves = std::min(leaves, std::max(a, b));
        }
        return enters <= leaves;
    }

    double distance_to(dvec3 a, dvec3 b, dvec3 c, bool either_side) const {
        const dvec3 normal = glm::cross(b - a, c - a);
        const double approach = glm::dot(along, normal), distance = glm::dot(a - from, normal) / approach;
        if (!(distance > 0) || (approach > 0 && !either_side)) return missed;
        const dvec3 at = from + along * distance;
        const auto inside = [&](dvec3 p, dvec3 q) { return glm::dot(glm::cross(q - p, at - p), normal) >= 0; };
        return inside(a, b) && inside(b, c) && inside(c, a) ? distance : missed;
    }

    dvec3 from, along;
};

double distance_to_model(const Ray& ray, const Extent& extent) {
    double nearest = missed;
    for (const Model::Part& part : extent.model->parts) {
        const Mesh& mesh = extent.model->meshes[part.mesh];
        const LocalRay local(ray, extent.pose * part.matrix);
        if (mesh.topology != Mesh::Topology::Triangles || !local.meets(mesh.bounds)) continue;
        const bool either_side = extent.model->materials[mesh.material].double_sided;
        const auto corner = [&](std::size_t index) { return dvec3(mesh.vertices[mesh.indices[index]].position); };
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
            nearest = std::min(nearest, local.distance_to(corner(i), corner(i + 1), corner(i + 2), either_side));
    }
    return nearest;
}

bool covers_point(const World& world, Entity entity, const Extent& extent, Vec2 point) {
    if (const auto* const map = world.try_get<Tilemap>(entity))
        return std::ranges::any_of(map->layers, [&](const MapLayer& layer) {
            const std::optional<Cell> cell = map->cell_at(point, extent.pose, &layer);
            return layer.visible && cell && layer.cells.get(*cell) != 0;
        });
    const glm::mat2 axes(Vec2(extent.pose[0]), Vec2(extent.pose[1]));
    const Vec2 own = glm::inverse(axes) * (point - Vec2(extent.pose[3]));
    return own.x >= extent.box.min.x && own.x <= extent.box.max.x && own.y >= extent.box.min.y &&
           own.y <= extent.box.max.y;
}

/// What is lower is in front.
using Hits = std::vector<std::pair<double, Entity>>;

void sort_hits(Hits& hits) {
    // Among equals, the later one is drawn on top.
    std::ranges::reverse(hits);
    std::ranges::stable_sort(hits, {}, &Hits::value_type::first);
}

Hits pictures_at(const World& world, const Lens& lens, Vec2 pixel) {
    const Ray ray = lens.ray(pixel);
    Hits hits;
    for (const Entity entity : world.entities()) {
        const std::optional<Extent> extent = extent_of(world, entity, lens.flat);
        if (!extent) continue;
        if (!lens.flat) {
            if (const double distance = distance_to_model(ray, *extent); distance < missed)
                hits.emplace_back(distance, entity);
        } else if (covers_point(world, entity, *extent, ray.from)) {
            hits.emplace_back(-static_cast<double>(extent->layer), entity);
        }
    }
    sort_hits(hits);
    return hits;
}

} // namespace

std::vector<Entity> entities_at(const World& world, const Lens& lens, Vec2 pixel, float reach) {
    Hits hits;
    for (const Marker& marker : find_markers(world)) {
        const std::optional<Vec2> at = lens.project(pose_of(world, marker.entity)[3]);
        if (at && glm::distance(*at, pixel) <= reach) hits.emplace_back(glm::distance(*at, pixel), marker.entity);
    }
    sort_hits(hits);
    hits.append_range(pictures_at(world, lens, pixel));
    std::vector<Entity> found;
    found.reserve(hits.size());
    for (const auto& hit : hits) found.push_back(hit.second);
    return found;
}

std::vector<Entity> entities_within(const World& world, const Lens& lens, Vec2 corner, Vec2 other) {
    const auto within = [&](Vec3 point) {
        const std::optional<Vec2> at = lens.project(point);
        return at && glm::clamp(*at, glm::min(corner, other), glm::max(corner, other)) == *at;
    };
    std::vector<Entity> found;
    for (const Marker& marker : find_markers(world))
        if (within(pose_of(world, marker.entity)[3])) found.push_back(marker.entity);
    for (const Entity entity : world.entities()) {
        const std::optional<Extent> extent = extent_of(world, entity, lens.flat);
        bool whole = extent.has_value();
        for (int number = 0; whole && number < 8; ++number) whole = within(extent->corner(number));
        if (whole) found.push_back(entity);
    }
    return found;
}

Vec3 place_at(const World& world, const Lens& lens, Vec2 pixel) {
    const Ray ray = lens.ray(pixel);
    if (lens.flat) return ray.from;
    if (const Hits hits = pictures_at(world, lens, pixel); !hits.empty())
        return ray.from + ray.along * static_cast<float>(hits.front().first);
    constexpr float arms_length = 10;
    const std::optional<Vec3> ground = lens.on_plane(pixel, Vec3(0), {0, 1, 0});
    // Near the horizon, the ground is too far off to see what was put there.
    if (ground && std::abs(ray.along.y) > 0.03F) return {ground->x, 0, ground->z};
    return ray.from + ray.along * arms_length;
}

} // namespace orrery::editor
