// A camera follows twice by one rule: in the simulation after where the entity is, and in the picture after where it is
// drawn. The first moves the camera's transform, and the second only shifts its drawn pose.
#include "chase.hpp"
#include "framing.hpp"
#include "showing.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/components/current_pose.hpp>
#include <orrery/components/plane_pose.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

#include <algorithm>

namespace orrery {
namespace {

using Trail = CameraTrail;

/// One camera's move in this frame.
struct Move {
    Entity camera, followed;
    /// As it was before the move.
    CameraFollow2D follow{};
    Trail before{}, after{};
    Vec2 reach{0, 0};
    double seconds = 0;
    /// Whether the camera's offset moves in place of its entity, as that carries the followed one.
    bool by_offset = false;
};

/// What a move leaves for the picture.
struct Drift {
    Entity camera, followed;
    bool by_offset = false;
    /// The picture's trail less the simulation's.
    Trail trail{};
};

/// A resource that is neither dumped nor hashed. The simulation reads nothing that an earlier frame left in it.
struct Moves {
    std::vector<Move> pending;
    /// By rising camera.
    std::vector<Drift> drawn, next;
};

Trail plus(const Trail& a, const Trail& b, float times = 1) {
    return {a.position + b.position * times, a.lead + b.lead * times, a.centre + b.centre * times};
}

bool is_finite(const Trail& trail) {
    return finite(trail.position, trail.lead, trail.centre);
}

bool usable(Entity entity, const CameraFollow2D& follow, Complaints& complaints, Poses poses) {
    return complaints.check(entity, "camera_follow.smoothing", follow.smoothing, poses) &&
           complaints.check(entity, "camera_follow.offset", follow.offset, poses) &&
           complaints.check(entity, "camera_follow.dead_zone", follow.dead_zone, poses) &&
           complaints.check(entity, "camera_follow.look_ahead", follow.look_ahead, poses) &&
           complaints.check(entity, "camera_follow.look_ahead_max", follow.look_ahead_max, poses) &&
           complaints.check(entity, "camera_follow.look_ahead_smoothing", follow.look_ahead_smoothing, poses) &&
           complaints.check(entity, "camera_follow.bounds", follow.bounds.value_or(Vec4(0)), poses);
}

bool carries(Entity camera, Entity entity, Poses poses) {
    while (entity && entity != camera) entity = poses.parent(entity);
    return entity == camera;
}

/// A vector of the world, along the axes of a pose. Zero if those have no area.
Vec2 local_to(const Mat4& pose, Vec2 vector) {
    const Vec2 local = PlanePose<float>::of(pose).unturn(vector);
    return finite(local) ? local : Vec2(0);
}

// Those that follow with one camera, and lose, forget their trail: it would be stale by the time that they win.
void choose(std::vector<Move>& moves, Query<Entity, Mut<CameraFollow2D>> followers, view::Cameras2D cameras,
            Complaints& complaints, Poses poses) {
    const Entity of_screen = view::screen_camera(cameras);
    for (const auto [entity, follow] : followers) {
        const Entity camera = follow->camera ? follow->camera : of_screen;
        if (!cameras.contains(camera))
            complaints.warn(entity, "camera_follow", "has no camera to move", poses);
        else if (usable(entity, *follow, complaints, poses) && view::fault_of(std::get<1>(cameras.get(camera))).empty())
            moves.push_back({.camera = camera, .followed = entity, .follow = *follow});
        if (follow->trail) follow.write().trail.reset();
    }
    std::ranges::sort(moves, {}, [](const Move& move) { return std::pair(move.camera, move.followed); });
    moves.erase(std::ranges::unique(moves, {}, &Move::camera).begin(), moves.end());
}

void follow_2d(Query<Entity, Mut<CameraFollow2D>> followers, view::Cameras2D cameras,
               SubWorld<Transform, Camera2D> edits, Poses poses, Res<Moves> moves, Res<const Screen> screen,
               Res<Complaints> complaints, Dt dt) {
    moves->pending.clear();
    choose(moves->pending, followers, cameras, *complaints, poses);
    for (Move& move : moves->pending) {
        const Camera2D& camera = edits.get<const Camera2D>(move.camera);
        const Mat4 pose = current_pose(move.camera, poses);
        const Vec2 position = current_pose(move.followed, poses)[3];
        const Entity parent = poses.parent(move.camera);
        move.by_offset = !poses.has<Transform>(move.camera) || carries(move.camera, move.followed, poses);

        // A camera that stands alone goes on from wherever the game has put it. Any other is dragged about in between.
        const Vec2 centre = Vec2(pose[3]) + (move.by_offset ? camera.offset : Vec2(0));
        const bool has_trail = move.follow.trail && is_finite(*move.follow.trail);
        move.before = has_trail ? *move.follow.trail : Trail{.position = position, .centre = centre};
        if (!parent && !move.by_offset) move.before.centre = centre;

        View2D view;
        view::frame(view, camera, pose, screen->size);
        view.centre = Vec2(0);
        move.reach = view.bounds().max;
        move.seconds = dt.seconds;
        move.after = view::chase(move.follow, move.before, position, move.reach, move.seconds);
        if (!is_finite(move.after)) continue;

        CameraFollow2D& state = std::get<1>(followers.get(move.followed)).write();
        state.trail = move.after;
        state.snapping = false;
        if (move.after.centre == centre) continue;
        if (move.by_offset) {
            edits.get<Camera2D>(move.camera).offset = move.after.centre - Vec2(pose[3]);
        } else {
            Vec3& place = edits.get<Transform>(move.camera).position;
            const Mat4 above = current_pose(parent, poses);
            place = Vec3(local_to(above, move.after.centre - Vec2(above[3])), place.z);
        }
    }
}

void shift_camera(const Drift& drift, DrawnPoses& drawn, view::Framing& framing, view::Cameras2D cameras, Poses poses) {
    const Entity camera = drift.camera;
    if (!cameras.contains(camera) || (drift.trail.centre == Vec2(0) && !drawn.is_blended(camera))) return;
    const Vec2 by = Vec2(current_pose(camera, poses)[3] - drawn.of(camera, poses)[3]) + drift.trail.centre;
    if (drift.by_offset)
        framing.drawn_offsets.emplace_back(camera, std::get<1>(cameras.get(camera)).offset + by);
    else
        drawn.shift(camera, Vec3(local_to(drawn.of(poses.parent(camera), poses), by), 0), poses);
}

void follow_drawn(Res<Moves> moves, Res<DrawnPoses> drawn, Res<view::Framing> framing, view::Cameras2D cameras,
                  Poses poses, Res<const view::Showing> showing) {
    if (showing->again) {
        for (const Drift& drift : moves->drawn) shift_camera(drift, *drawn, *framing, cameras, poses);
        return;
    }
    moves->next.clear();
    for (const Move& move : moves->pending) {
        const auto last = std::ranges::lower_bound(moves->drawn, move.camera, {}, &Drift::camera);
        const bool goes_on = last != moves->drawn.end() && last->camera == move.camera &&
                             last->followed == move.followed && move.follow.trail;
        const Vec2 position =
            drawn->is_blended(move.followed) ? Vec2(drawn->of(move.followed, poses)[3]) : move.after.position;
        const Trail before = plus(move.before, goes_on ? last->trail : Trail{position - move.after.position});
        const Trail drift = plus(view::chase(move.follow, before, position, move.reach, move.seconds), move.after, -1);
        Drift& kept = moves->next.emplace_back(move.camera, move.followed, move.by_offset);
        if (!is_finite(drift) || !cameras.contains(move.camera)) continue;
        kept.trail = drift;
        shift_camera(kept, *drawn, *framing, cameras, poses);
    }
    moves->drawn.swap(moves->next);
    moves->pending.clear();
}

} // namespace

void camera_follow_2d_system(App& app) {
    app.import(view_2d_core);
    World& world = app.world();
    SavedState::of(app).add("camera_drifts", world.emplace_resource<Moves>().drawn);
    world.name_resource<Moves>("camera_moves");
    app.system<follow_2d>("CameraFollow2D").phase(world.phase("OnFollow", PostUpdate));
    show_on_load(app, app.system<follow_drawn>("DrawnFollow").after("DrawnPose"));
}

} // namespace orrery
