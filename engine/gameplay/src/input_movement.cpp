#include <orrery/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/components/camera_3d.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/components/movable.hpp>
#include <orrery/components/rigid_body_3d.hpp>
#include <orrery/gameplay.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>

namespace orrery {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
/// Radians a second: about face in a quarter of one.
constexpr float turn_speed = 4 * pi;

Quat about_y(float radians) {
    return glm::angleAxis(radians, Vec3(0, 1, 0));
}

float heading_of(Vec3 front) {
    return std::atan2(front.x, front.z);
}

/// Where the player wants to go, as the camera sees it. No longer than 1.
Vec3 wish_of(const Input& input) {
    const auto keys = [&](Key less, Key more) { return static_cast<float>(input.down(more) - input.down(less)); };
    const Vec3 wish(keys(Key::A, Key::D) + input.axis(PadAxis::LeftX), 0,
                    keys(Key::W, Key::S) + input.axis(PadAxis::LeftY));
    return wish / std::max(glm::length(wish), 1.0F);
}

// Physics keeps the vertical part in step with the slope, and knows a jump by its being raised.
Vec3 next_velocity(Mut<Movable> movable, Vec3 velocity, Vec3 walk, bool jump) {
    const Vec3 ground = movable->ground_velocity;
    if (jump && movable->grounded) {
        // Up a steep slope it is rising already, and needs more to get clear.
        velocity.y = std::max(ground.y + movable->jump_speed, velocity.y + movable->jump_speed / 2);
        movable.write().grounded = false; // no step may come before the next frame
    }
    return {ground.x + walk.x, velocity.y, ground.z + walk.z};
}

void turn(Mut<Movable> movable, Transform& transform, float parent_heading, float dt) {
    const float now = heading_of(transform.rotation * Vec3(0, 0, 1));
    const float wanted = std::atan2(movable->turning_to.x, movable->turning_to.y) - parent_heading;
    const float left = std::remainder(wanted - now, 2 * pi), most = turn_speed * dt;
    if (std::abs(left) > 1e-5F) transform.rotation = about_y(now + std::clamp(left, -most, most));
    if (std::abs(left) <= most) movable.write().turning_to = {0, 0};
}

void steer(Query<Entity, Mut<Movable>, const Camera3D*, const WorldTransform*> characters,
           SubWorld<Transform, RigidBody3D> parts, Res<const Input> input, Res<const Debug> debug, Dt dt) {
    const Vec3 wish = debug->free_camera ? Vec3(0) : wish_of(*input);
    const bool jump = input->pressed(Key::Space) || input->pressed(Key::PadA);
    for (const auto [entity, movable, camera, world] : characters) {
        if (const bool walking = wish != Vec3(0); movable->walking != walking) movable.write().walking = walking;
        if (debug->free_camera || dt.seconds == 0) continue;

        const Vec3 way = camera ? about_y(glm::radians(camera->yaw)) * wish : wish;
        const Vec3 walk = way * movable->speed;
        const Transform* const transform = parts.try_get<const Transform>(entity);
        const float parent_heading =
            world && transform ? heading_of(world->matrix[2]) - heading_of(transform->matrix()[2]) : 0;
        const RigidBody3D* const body = parts.try_get<const RigidBody3D>(entity);
        if (body && body->body_type == BodyType::Dynamic) {
            const Vec3 velocity = next_velocity(movable, body->velocity, walk, jump);
            if (velocity != body->velocity) parts.get<RigidBody3D>(entity).velocity = velocity;
        } else if (transform && movable->walking) {
            parts.get<Transform>(entity).position += about_y(-parent_heading) * walk * dt;
        }

        if (movable->walking) movable.write().turning_to = glm::normalize(Vec2(way.x, way.z));
        if (transform && movable->turning_to != Vec2(0))
            turn(movable, parts.get<Transform>(entity), parent_heading, dt);
    }
}

} // namespace

void input_movement_system(App& app) {
    app.import(input).import(components_3d);
    app.system<steer>("InputMovement").phase(PreUpdate);
}

} // namespace orrery
