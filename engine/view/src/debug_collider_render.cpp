#include "kept_batches.hpp"
#include "wire_shapes.hpp"

#include <orrery/assets.hpp>
#include <orrery/components/collider_3d.hpp>
#include <orrery/components/unit_vector.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace orrery {
namespace {

using view::Wire;

/// The first batches are those of each Wire, in order. The models of mesh colliders follow.
using Batches = std::vector<ModelBatch>;

// A body cannot be sheared: under a parent that skews it, physics keeps its X axis and its XZ plane.
Mat4 unsheared(Mat4 pose) {
    const std::optional<Vec3> x = unit_vector(Vec3(pose[0])), z = unit_vector(Vec3(pose[2]));
    const std::optional<Vec3> y = x && z ? unit_vector(glm::cross(*z, *x)) : std::nullopt;
    if (!y) return pose;
    const Vec4 up(*y, 0), front(glm::cross(*x, *y), 0);
    pose[1] = up * glm::dot(up, pose[1]);
    pose[2] = front * glm::dot(front, pose[2]);
    return pose;
}

std::shared_ptr<const Model> collider_model(const Mesh3D* mesh, const Assets& assets) {
    if (!mesh) return nullptr;
    return mesh->source.empty() ? assets.shape(mesh->shape) : assets.model(mesh->source);
}

struct Outliner {
    Batches& batches;

    /// False if it is not finite. `model` is a mesh collider's.
    bool add(const Collider3D& collider, const Mat4& pose, const std::shared_ptr<const Model>& model) const {
        const float radius = collider.radius, half = collider.half_height;
        const Color color = collider.debug_color;
        switch (collider.shape) {
        case Shape3D::Sphere: return add(batch_of(Wire::Sphere), glm::scale(pose, Vec3(radius)), color);
        case Shape3D::Cylinder: return add(batch_of(Wire::Cylinder), glm::scale(pose, {radius, half, radius}), color);
        case Shape3D::Capsule: return add_capsule(pose, radius, half, color);
        case Shape3D::Mesh: return add(batch_of(model), pose, color);
        default: return add(batch_of(Wire::Box), glm::scale(pose, collider.half_extents), color);
        }
    }

private:
    // As in physics, one that is scaled alike in X and Z keeps round ends, if it is still tall enough to have them.
    bool add_capsule(const Mat4& pose, float radius, float half, const Color& color) const {
        const Vec3 scale(glm::length(pose[0]), glm::length(pose[1]), glm::length(pose[2]));
        const float reach = half + radius;
        const bool round = half > 0 && std::abs(scale.x - scale.z) <= 1e-3F * scale.x &&
                           reach * scale.y >= radius * scale.x && scale.y > 0;
        const float cap = round ? radius * scale.x / scale.y : radius, straight = reach - cap;
        const Mat4 top = glm::scale(glm::translate(pose, {0, straight, 0}), {radius, cap, radius});
        const Mat4 bottom = glm::scale(glm::translate(pose, {0, -straight, 0}), {radius, -cap, radius});
        return finite(top, bottom) &&
               add(batch_of(Wire::Cylinder), glm::scale(pose, {radius, straight, radius}), color) &&
               add(batch_of(Wire::Dome), top, color) && add(batch_of(Wire::Dome), bottom, color);
    }

    static bool add(ModelBatch& batch, const Mat4& matrix, const Color& color) {
        if (!finite(matrix, color)) return false;
        batch.instances.push_back({matrix, color});
        return true;
    }

    ModelBatch& batch_of(Wire wire) const { return batches[std::to_underlying(wire)]; }
    ModelBatch& batch_of(const std::shared_ptr<const Model>& model) const {
        const auto found = std::ranges::find(batches, model, &ModelBatch::model);
        return found != batches.end() ? *found : batches.emplace_back(ModelBatch{.model = model, .unlit = true});
    }
};

void outline(Query<Entity, const Collider3D, const Mesh3D*> colliders, Res<Debug> debug, Res<view::Kept> kept,
             Res<FramePacket> packet, Res<const DrawnPoses> drawn, Poses poses, Res<const Assets> assets,
             Res<Complaints> complaints) {
    kept->wireframes.take_back(packet->wireframes);
    Batches& batches = kept->wireframes.batches;
    if (!debug->enabled) return batches.clear();

    for (ModelBatch& batch : batches) batch.instances.clear();
    while (batches.size() < view::wire_count)
        batches.push_back({.model = std::make_shared<const Model>(view::make_wire(static_cast<Wire>(batches.size()))),
                           .unlit = true});

    const Outliner outliner{batches};
    for (const auto [entity, collider, mesh] : colliders) {
        const bool is_mesh = collider.shape == Shape3D::Mesh;
        const std::shared_ptr<const Model> model = is_mesh ? collider_model(mesh, *assets) : nullptr;
        if (collider.shape == Shape3D::Plane || (is_mesh && !model)) continue;
        const Mat4 pose = drawn->of(entity, poses);
        if (!complaints->check_pose(entity, pose, *drawn, poses)) continue;
        if (outliner.add(collider, unsheared(pose), model))
            ++debug->wireframes;
        else
            complaints->warn(entity, "collider_3d", "has a size or a debug_color that is not finite", poses);
    }

    const auto unused = std::ranges::remove_if(batches.begin() + view::wire_count, batches.end(),
                                               [](const ModelBatch& batch) { return batch.instances.empty(); });
    batches.erase(unused.begin(), unused.end());
    kept->wireframes.lend(packet->wireframes);
}

} // namespace

void debug_collider_render_system(App& app) {
    app.import(assets).import(drawn_pose_system);
    show_on_load(app, app.system<outline>("DebugColliderRender").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
