#include "framing.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// Each view costs a pass over all that is drawn, and a texture.
constexpr std::size_t max_targets = 32;

struct Shot {
    Entity entity;
    const Camera2D* camera;
};

struct Shots {
    std::vector<Shot> with_target;
    /// Whether the resource `view` was last set from a 2D camera.
    bool has_viewpoint = false;
};

struct Framer {
    const view::Framing& framing;
    const DrawnPoses& drawn;
    Poses poses;
    Complaints& complaints;
    Vec2 screen;

    void frame(View2D& view, Entity entity, const Camera2D& camera) const {
        Mat4 pose = drawn.of(entity, poses);
        complaints.check_pose(entity, pose, drawn, poses);
        for (const auto& [owner, offset] : framing.drawn_offsets)
            if (owner == entity) pose[3] += Vec4(offset - camera.offset, 0, 0);
        view::frame(view, camera, pose, screen);
    }
};

/// The best camera of each target, in the order of drawing: by rising priority, so that one can show another's texture.
void choose_targets(std::vector<Shot>& shots) {
    std::ranges::sort(shots, [](const Shot& a, const Shot& b) {
        if (a.camera->target != b.camera->target) return a.camera->target < b.camera->target;
        return view::outranks(a.entity, *a.camera, b.entity, *b.camera);
    });
    const auto beaten = std::ranges::unique(shots, {}, [](Shot shot) { return std::string_view(shot.camera->target); });
    shots.erase(beaten.begin(), beaten.end());
    std::ranges::sort(shots, {}, [](Shot shot) { return std::pair(shot.camera->priority, shot.entity); });
}

void sync_cameras(view::Cameras2D cameras, Query<Entity, With<Camera3D>> cameras_3d, Res<Shots> shots,
                  Res<FramePacket> packet, Res<Viewpoint> viewpoint, Res<Palette> palette, Res<view::Framing> framing,
                  Res<const DrawnPoses> drawn, Poses poses, Res<Complaints> complaints) {
    std::vector<View2D>& views = packet->flat.views;
    const Framer framer{*framing, *drawn, poses, *complaints, packet->flat.screen};
    shots->with_target.clear();
    for (const auto [entity, camera] : cameras) {
        if (const std::string_view field = view::fault_of(camera); !field.empty())
            complaints->warn(entity, field, "is out of range", poses);
        else if (!camera.target.empty())
            shots->with_target.push_back({entity, &camera});
    }
    choose_targets(shots->with_target);
    for (const auto [entity, camera] : shots->with_target) {
        palette->add_target(camera->target, {camera->viewport_width, camera->viewport_height});
        if (!camera->is_active) continue;
        if (views.size() > max_targets) {
            complaints->warn(entity, "camera.target", "is past the limit of 32 at once", poses);
            continue;
        }
        if (framing->spare_views.empty()) framing->spare_views.emplace_back();
        View2D& view = *views.insert(views.end() - 1, std::move(framing->spare_views.back()));
        framing->spare_views.pop_back();
        view.target = camera->target;
        framer.frame(view, entity, *camera);
    }

    const Entity active = view::screen_camera(cameras);
    if (active) framer.frame(views.back(), active, std::get<1>(cameras.get(active)));
    // Models are drawn from the same resource, so a 3D camera keeps it.
    const bool had_viewpoint = std::exchange(shots->has_viewpoint, active && cameras_3d.empty());
    if (shots->has_viewpoint || (had_viewpoint && cameras_3d.empty()))
        *viewpoint = {.eye = Vec3(views.back().centre, Viewpoint{}.eye.z)};
}

} // namespace

void camera_2d_system(App& app) {
    app.import(view_2d_core);
    SavedState::of(app).add("viewpoint_is_2d", app.world().emplace_resource<Shots>().has_viewpoint);
    app.world().name_resource<Shots>("camera_shots");
    show_on_load(app, app.system<sync_cameras>("Cameras2D").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
