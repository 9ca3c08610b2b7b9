#include "mesh_batches.hpp"

#include <orrery/ecs/res.hpp>
#include <orrery/ecs/tracked.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>

namespace orrery {
namespace {

struct Drawn {
    view::MeshBatches meshes;
    /// Those that were last drawn between two steps. They must be put right even if nothing of theirs is written again.
    std::vector<Entity> blended{};
    /// The last frame's viewer and its descendants.
    std::vector<Entity> own{};
};

/// Brings one entity's instance up to date.
struct Updater {
    view::MeshBatches& batches;
    SubWorld<const Mesh3D> meshes;
    const DrawnPoses& drawn;
    Poses poses;
    const Assets& assets;
    Complaints& complaints;

    void put(Entity entity, const Mesh3D& mesh) const {
        const Mat4 pose = drawn.of(entity, poses);
        if (complaints.check_pose(entity, pose, drawn, poses) &&
            complaints.check(entity, "mesh_3d.color", mesh.color, poses) &&
            complaints.check(entity, "mesh_3d.metallic", mesh.metallic, poses) &&
            complaints.check(entity, "mesh_3d.roughness", mesh.roughness, poses) &&
            complaints.check(entity, "mesh_3d.texture_repeat", mesh.texture_repeat, poses))
            batches.put(entity, mesh, pose, assets);
        else
            batches.remove(entity);
    }

    void move(Entity entity, const Mat4& pose) const {
        if (Instance* const instance = batches.find(entity); instance && finite(pose))
            instance->matrix = pose;
        else if (const Mesh3D* const mesh = meshes.try_get<const Mesh3D>(entity))
            put(entity, *mesh);
    }
};

void hide_from_viewer(Drawn& state, Entity viewer, SubWorld<const Mesh3D> meshes) {
    for (const Entity entity : state.own)
        if (Instance* const instance = state.meshes.find(entity)) instance->shadow_only = false;
    state.own.clear();
    if (meshes.alive(viewer)) state.own.push_back(viewer);
    for (std::size_t i = 0; i < state.own.size(); ++i) {
        const Entity entity = state.own[i];
        if (Instance* const instance = state.meshes.find(entity))
            instance->shadow_only = !meshes.get<const Mesh3D>(entity).shown_in_first_person;
        for (const Entity child : meshes.children(entity)) state.own.push_back(child);
    }
}

// A change filter also passes what has only begun to match, so these cover every way for a mesh to get a new pose.
using MovedRoots = Query<Entity, const Transform, With<Mesh3D>, Without<Parent>, Changed<Transform>>;
using MovedChildren = Query<Entity, const WorldTransform, With<Mesh3D, Parent>, Changed<WorldTransform>>;
using BareRoots = Query<Entity, Without<Transform, Parent>, Changed<Mesh3D>>;
using NewChildren = Query<Entity, With<Mesh3D, Parent>, Without<WorldTransform>>;

void sync_meshes(Tracked<const Mesh3D> looks, MovedRoots roots, MovedChildren children, BareRoots bare_roots,
                 NewChildren new_children, SubWorld<const Mesh3D> meshes, Res<Drawn> state, Res<view::Kept> kept,
                 Res<FramePacket> packet, Res<RenderCounts> counts, Res<const Viewpoint> viewpoint,
                 Res<const DrawnPoses> drawn, Poses poses, Res<const Assets> assets, Res<Complaints> complaints) {
    const Updater update{state->meshes, meshes, *drawn, poses, *assets, *complaints};
    kept->models.take_back(packet->models);
    if (kept->models.were_dropped()) {
        state->meshes = view::MeshBatches(kept->models.batches);
        for (const auto [entity, mesh] : looks.all()) update.put(entity, mesh);
    }

    for (const Entity entity : looks.removed_entities()) state->meshes.remove(entity);
    for (const auto [entity, mesh] : looks.added()) update.put(entity, mesh);
    for (const auto [entity, mesh] : looks.changed()) update.put(entity, mesh);

    for (const Entity entity : drawn->blended()) update.move(entity, drawn->of(entity, poses));
    for (const auto [entity, transform] : roots)
        if (!drawn->is_blended(entity)) update.move(entity, transform.matrix());
    for (const auto [entity, world] : children)
        if (!drawn->is_blended(entity)) update.move(entity, world.matrix);
    const auto move_the_rest = [&](const auto& entities) {
        for (const Entity entity : entities)
            if (!drawn->is_blended(entity)) update.move(entity, drawn->of(entity, poses));
    };
    move_the_rest(bare_roots);
    move_the_rest(new_children);
    move_the_rest(state->blended);
    state->blended.assign_range(drawn->blended());

    hide_from_viewer(*state, viewpoint->viewer, meshes);
    state->meshes.release_unused();
    counts->meshes = static_cast<std::uint32_t>(state->meshes.size());
    kept->models.lend(packet->models);
    finish_packet(*packet, *viewpoint);
}

} // namespace

void render_sync_system(App& app) {
    app.import(assets).import(drawn_pose_system);
    World& world = app.world();
    world.set_resource(Drawn{view::MeshBatches(world.resource<view::Kept>().models.batches)});
    world.name_resource<Drawn>("mesh_batches");
    show_on_load(app, app.system<sync_meshes>("RenderSync").phase(OnRender).mirrors());
}

} // namespace orrery
