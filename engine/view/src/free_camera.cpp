#include "look.hpp"

#include <orrery/ecs/res.hpp>
#include <orrery/view.hpp>
#include <orrery/view/finite.hpp>

namespace orrery {
namespace {

void take_over(FreeCamera& camera, const Viewpoint& current) {
    const Viewpoint start = view::drawable(current, {});
    const view::Angles angles = view::angles_of(start.forward);
    camera.taken_from = current;
    camera.eye = start.eye;
    camera.yaw = angles.yaw;
    camera.pitch = angles.pitch;
}

// No longer than 1, so that a diagonal is no faster.
Vec3 wanted_way(const Input& input, Vec3 forward) {
    const Vec3 up(0, 1, 0), right = glm::normalize(glm::cross(forward, up));
    const Vec3 way = forward * (view::key_axis(input, Key::S, Key::W) - input.axis(PadAxis::LeftY)) +
                     right * (view::key_axis(input, Key::A, Key::D) + input.axis(PadAxis::LeftX)) +
                     up * view::key_axis(input, Key::Q, Key::E);
    return glm::length(way) > 1 ? glm::normalize(way) : way;
}

void fly(Res<FreeCamera> camera, Res<Debug> debug, Res<Viewpoint> viewpoint, Res<const Input> input,
         Res<const Time> time) {
    if (input->pressed(Key::Digit0)) debug->free_camera = true;
    if (input->pressed(Key::Digit1) || !debug->enabled) debug->free_camera = false;
    if (debug->free_camera && !camera->flying) take_over(*camera, *viewpoint);
    if (!debug->free_camera && camera->flying) *viewpoint = camera->taken_from;
    camera->flying = debug->free_camera;
    if (!camera->flying) return;

    if (input->pressed(Key::Escape)) debug->cursor_locked = !debug->cursor_locked;
    // Unscaled time, so that a paused game can be looked at from all sides.
    const float dt = time->unscaled_dt;
    const view::Angles angles = view::steer(
        {camera->yaw, camera->pitch}, *input,
        {.degrees = camera->look_speed * dt, .degrees_a_pixel = debug->cursor_locked ? camera->mouse_sensitivity : 0});
    const Vec3 forward = view::forward_of(angles);
    const Vec3 eye = camera->eye + wanted_way(*input, forward) * (camera->speed * dt);
    if (!finite(eye)) return;

    camera->yaw = angles.yaw;
    camera->pitch = angles.pitch;
    camera->eye = viewpoint->eye = eye;
    viewpoint->forward = forward;
    viewpoint->viewer = {};
}

} // namespace

void FreeCamera::describe(reflect::Describe<FreeCamera>& type) {
    type.doc("The debug camera's settings.");
    type.field(&FreeCamera::speed).doc("Metres a second.");
    type.field(&FreeCamera::mouse_sensitivity).doc("Degrees a pixel, while the cursor is locked.");
    type.field(&FreeCamera::look_speed).doc("Degrees a second, by the right stick.");
    type.field(&FreeCamera::flying).hidden();
    type.field(&FreeCamera::eye).hidden();
    type.field(&FreeCamera::yaw).hidden();
    type.field(&FreeCamera::pitch).hidden();
    type.field(&FreeCamera::taken_from).hidden();
}

void free_camera_system(App& app) {
    app.import(input).import(drawn_pose_system);
    app.resource<FreeCamera>("free_camera");
    app.system<fly>("FreeCamera").phase(app.world().find_phase("OnView"));
}

} // namespace orrery
