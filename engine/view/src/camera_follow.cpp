#include "look.hpp"
#include "showing.hpp"

#include <orrery/ecs/res.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>

#include <algorithm>

namespace orrery {
namespace {

using Mode = Camera3D::Mode;
using Cameras = Query<Entity, Mut<Camera3D>>;

bool usable(Entity entity, const Camera3D& camera, Complaints& complaints, Poses poses) {
    return complaints.check(entity, "camera_3d.yaw", camera.yaw, poses) &&
           complaints.check(entity, "camera_3d.pitch", camera.pitch, poses) &&
           complaints.check(entity, "camera_3d.distance", camera.distance, poses) &&
           complaints.check(entity, "camera_3d.eye_height", camera.eye_height, poses) &&
           complaints.check(entity, "camera_3d.fov", camera.fov, poses);
}

// By slot and not by row, so that a camera stays active when its entity gains or loses a component.
Entity active_camera(Cameras cameras, Complaints& complaints, Poses poses) {
    Entity active;
    std::int32_t priority = 0;
    for (const auto [entity, camera] : cameras) {
        if (!usable(entity, *camera, complaints, poses)) continue;
        if (active && (camera->priority != priority ? camera->priority < priority : entity > active)) continue;
        active = entity;
        priority = camera->priority;
    }
    return active;
}

// A distance that was set outside the limits comes back a notch at a time, and never jumps.
float zoomed(const Camera3D& camera, float notches) {
    const float distance =
        std::clamp(camera.distance - notches * camera.zoom_speed, std::min(camera.distance, camera.min_distance),
                   std::max(camera.distance, camera.max_distance));
    return finite(distance) ? distance : camera.distance;
}

// It writes only what the player changed, so a camera at rest is not reported to tracked sets.
void steer(Mut<Camera3D> camera, const Input& input, bool cursor_locked, float dt) {
    if (input.pressed(Key::Tab))
        camera.write().mode = camera->mode == Mode::ThirdPerson ? Mode::FirstPerson : Mode::ThirdPerson;
    if (camera->mode == Mode::ThirdPerson && input.scroll() != 0)
        camera.write().distance = zoomed(*camera, input.scroll());

    const view::Angles angles =
        view::steer({camera->yaw, camera->pitch}, input,
                    {.keys = {view::key_axis(input, Key::Q, Key::E), view::key_axis(input, Key::F, Key::R)},
                     .degrees = camera->look_speed * dt,
                     .degrees_a_pixel = cursor_locked ? camera->mouse_sensitivity : 0});
    if (angles.yaw != camera->yaw) camera.write().yaw = angles.yaw;
    if (angles.pitch != camera->pitch) camera.write().pitch = angles.pitch;
}

void follow(Cameras cameras, Res<Viewpoint> viewpoint, Res<Debug> debug, Res<const Input> input, Res<const Time> time,
            Res<const DrawnPoses> drawn, Poses poses, Res<Complaints> complaints, Res<const view::Showing> showing) {
    if (debug->free_camera) return;
    const Entity entity = active_camera(cameras, *complaints, poses);
    // With no camera to turn there is no use for the lock, but one that is on can still be let go.
    if (input->pressed(Key::Escape)) debug->cursor_locked = entity && !debug->cursor_locked;
    if (!entity) return;

    const Mut<Camera3D> camera = std::get<1>(cameras.get(entity));
    if (!showing->again) steer(camera, *input, debug->cursor_locked, time->unscaled_dt);

    const Mat4 pose = drawn->of(entity, poses);
    if (!complaints->check_pose(entity, pose, *drawn, poses)) return;
    const Vec3 forward = view::forward_of({camera->yaw, camera->pitch});
    const bool first_person = camera->mode == Mode::FirstPerson;
    const Vec3 offset = first_person ? Vec3(0, camera->eye_height, 0) : -forward * camera->distance;
    const Vec3 eye = Vec3(pose[3]) + offset;
    if (complaints->check(entity, "camera_3d's eye", eye, poses))
        *viewpoint = {eye, forward, camera->fov, first_person ? entity : Entity()};
}

} // namespace

void camera_follow_system(App& app) {
    app.import(input).import(drawn_pose_system);
    show_on_load(app, app.system<follow>("CameraFollow").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
