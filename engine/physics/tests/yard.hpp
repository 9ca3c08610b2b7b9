#pragma once

#include <orrery/app.hpp>
#include <orrery/app/scoped_sink.hpp>
#include <orrery/components/mesh_3d.hpp>
#include <orrery/components/stepped_pose.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/physics.hpp>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace test {

using namespace orrery;

inline testing::AssertionResult is_near(Vec3 got, Vec3 wanted, float within) {
    if (glm::distance(got, wanted) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << got.x << ", " << got.y << ", " << got.z << " is not within " << within
                                       << " of " << wanted.x << ", " << wanted.y << ", " << wanted.z;
}

inline Transform at(float x, float y, float z = 0) {
    return {.position = {x, y, z}};
}

inline constexpr RigidBody3D dull{.restitution = 0, .linear_damping = 0, .angular_damping = 0};
inline constexpr RigidBody3D weightless{.linear_damping = 0, .angular_damping = 0, .gravity_factor = 0};
inline constexpr RigidBody3D kinematic{.body_type = BodyType::Kinematic, .restitution = 0};
inline const Collider3D sphere{.shape = Shape3D::Sphere};
inline const Collider3D slab{.half_extents = {5, 0.5F, 5}};

/// A world with physics, and all that it has published and logged.
struct Yard {
    Yard() { world.set_threads(1); }
    Yard(const Yard&) = delete;

    Entity floor() { return world.spawn(Transform{}, Collider3D{.shape = Shape3D::Plane}); }
    Entity crate(float x, float y, float z = 0) { return world.spawn(at(x, y, z), dull, Collider3D{}); }
    Entity ball(float x, float y, float z = 0) { return world.spawn(at(x, y, z), dull, sphere); }
    void play(int frames = 1, double dt = 1.0 / 60) {
        for (int frame = 0; frame < frames; ++frame) world.progress(dt);
    }

    Vec3 position(Entity entity) const { return world.get<const Transform>(entity).position; }
    Vec3 world_position(Entity entity) const { return world.get<const WorldTransform>(entity).position(); }
    Vec3 velocity(Entity entity) const { return world.get<const RigidBody3D>(entity).velocity; }
    Transform& transform(Entity entity) { return world.get<Transform>(entity); }
    RigidBody3D& body(Entity entity) { return world.get<RigidBody3D>(entity); }
    /// The height of the first thing under this place, or -100.
    float height_at(float x, float z = 0) const {
        const auto hit = physics.cast_ray({.origin = {x, 50, z}, .direction = {0, -1, 0}});
        return hit ? hit->point.y : -100;
    }

    std::vector<std::string> logged;
    log::ScopedSink sink{[this](log::Level, std::string_view line) { logged.emplace_back(line); }};
    App app;
    World& world = app.import(physics_3d).import(hierarchy_transform_system).world();
    const Physics3D& physics = world.resource<Physics3D>();
    std::vector<BodyContactBegan> began;
    std::vector<BodyContactEnded> ended;
    Subscription on_begin = world.subscribe<BodyContactBegan>([this](const auto& event) { began.push_back(event); });
    Subscription on_end = world.subscribe<BodyContactEnded>([this](const auto& event) { ended.push_back(event); });
};

struct YardTest : testing::Test, Yard {};

} // namespace test
