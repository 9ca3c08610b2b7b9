// A frame of 5,000 awake bodies, or of 2,000 in 2D, against the same scene in Jolt alone.
//
// Both sides kick a twenty-fifth of the bodies in each frame, which keeps them all awake. Orrery's does so by writing
// a component, gets every pose and velocity written back, and has its contacts followed. Jolt's does none of that.
#include "physics_scene.hpp"

#include <orrery/app.hpp>
#include <orrery/physics.hpp>
#include <orrery/physics_2d.hpp>
#include <orrery/replay/snapshot.hpp>

namespace bench {
namespace {

using namespace orrery;

struct Kicked {
    std::uint32_t turn;
};

void kick(Mut<RigidBody3D> body, const Kicked& kicked, Res<const Time> time) {
    if (time->frame % PhysicsScene::kick_period == kicked.turn) body.write().velocity.y += PhysicsScene::kick;
}

/// To a metre of the scene.
constexpr float pixels = 64;

void kick_flat(Mut<RigidBody2D> body, const Kicked& kicked, Res<const Time> time) {
    if (time->frame % PhysicsScene::kick_period == kicked.turn) body.write().velocity.y += PhysicsScene::kick * pixels;
}

template <class Physics>
Side side_of(const PhysicsScene& scene, const std::shared_ptr<App>& app, const std::vector<Entity>& bodies) {
    World& world = app->world();
    for (int frame = 0; frame < PhysicsScene::settling_frames; ++frame) world.progress();
    return [scene, app, bodies, &world] {
        const double time = scene.time([&] { world.progress(); });
        if (world.resource<Physics>().counts().awake != bodies.size()) throw Error("some bodies fell asleep");
        std::uint64_t sum = 0;
        for (const Entity body : bodies) {
            const Vec3 at = world.get<const Transform>(body).position;
            sum = scene.fold(sum, at.x, at.y, at.z);
        }
        return Sample{time, sum};
    };
}

/// Returns the bodies that move.
std::vector<Entity> build_in(App& app, const PhysicsScene& scene) {
    World& world = app.import(physics_3d).world();
    world.set_threads(PhysicsScene::threads);
    world.resource<Physics3DSettings>().gravity.y = -scene.gravity;
    world.system<kick>("Kick");
    for (const PhysicsScene::Wall& wall : scene.walls)
        world.spawn(Transform{{wall.x, wall.y, wall.z}}, Collider3D{.half_extents = Vec3(PhysicsScene::wall_half)});
    std::vector<Entity> bodies;
    bodies.reserve(scene.bodies.size());
    for (const PhysicsScene::Body& body : scene.bodies)
        bodies.push_back(world.spawn(Transform{{body.x, body.y, body.z}}, RigidBody3D{},
                                     Collider3D{.shape = body.is_box ? Shape3D::Box : Shape3D::Sphere},
                                     Kicked{static_cast<std::uint32_t>(bodies.size() % PhysicsScene::kick_period)}));
    return bodies;
}

Side orrery_side(const PhysicsScene& scene) {
    const auto app = std::make_shared<App>();
    return side_of<Physics3D>(scene, app, build_in(*app, scene));
}

Side flat_side(const PhysicsScene& scene) {
    const auto app = std::make_shared<App>();
    World& world = app->import(physics_2d).world();
    world.set_threads(PhysicsScene::threads);
    world.resource<Physics2DSettings>().gravity = Vec2(0, -scene.gravity * pixels);
    world.system<kick_flat>("Kick");
    const float wall_side = 2 * PhysicsScene::wall_half * pixels;
    for (const PhysicsScene::Wall& wall : scene.walls)
        world.spawn(Transform{Vec3(wall.x, wall.y, 0) * pixels}, Collider2D{shape_2d::Box{wall_side, wall_side}});
    std::vector<Entity> bodies;
    bodies.reserve(scene.bodies.size());
    const Shape2D box = shape_2d::Box{pixels, pixels}, ball = shape_2d::Circle{pixels / 2};
    for (const PhysicsScene::Body& body : scene.bodies)
        bodies.push_back(world.spawn(Transform{Vec3(body.x, body.y, 0) * pixels}, RigidBody2D{.mass = 0},
                                     Collider2D{body.is_box ? box : ball},
                                     Kicked{static_cast<std::uint32_t>(bodies.size() % PhysicsScene::kick_period)}));
    return side_of<Physics2D>(scene, app, bodies);
}

/// Eight layers of 25 by 25.
PhysicsScene lattice(float spacing, float gravity) {
    PhysicsScene scene{.gravity = gravity};
    Random random(1);
    const auto place = [&](int i) {
        return static_cast<float>(i) * spacing + static_cast<float>(random.below(64)) / 1024;
    };
    for (int i = 0; i < 5'000; ++i)
        scene.bodies.push_back({place(i % 25), place(i / 625) + 1, place(i / 25 % 25), i % 2 == 0});
    return scene;
}

PhysicsScene walled_pile() {
    PhysicsScene scene = lattice(1.25F, 9.81F);
    const float low = -1 - PhysicsScene::wall_half, high = 31 + PhysicsScene::wall_half;
    scene.walls = {{15, low + 1, 15}, {low, 0, 15}, {high, 0, 15}, {15, 0, low}, {15, 0, high}};
    return scene;
}

Sides pile() {
    const PhysicsScene scene = walled_pile();
    return {orrery_side(scene), jolt_side(scene)};
}

/// Taking a snapshot of the pile's lowest bodies and restoring it a frame later, against that frame.
Sides pile_rollback(std::size_t count) {
    PhysicsScene scene = walled_pile();
    scene.bodies.resize(count);
    const auto rolled = std::make_shared<App>(), straight = std::make_shared<App>();
    for (App* app : {rolled.get(), straight.get()}) {
        build_in(*app, scene);
        for (int frame = 0; frame < PhysicsScene::settling_frames; ++frame) app->world().progress();
    }
    constexpr std::size_t in_a_millisecond = 1'000'000;
    return {[rolled, snapshot = std::make_shared<Snapshot>()] {
                double time = time_each(in_a_millisecond, [&] { snapshot->take(*rolled); });
                rolled->world().progress();
                time += time_each(in_a_millisecond, [&] { snapshot->restore(*rolled); });
                rolled->world().progress();
                return Sample{time, rolled->hash()};
            },
            [straight] {
                const double time = time_each(in_a_millisecond, [&] { straight->world().progress(); });
                return Sample{time, straight->hash()};
            }};
}

/// With nothing to collide, Jolt has the least to do, and the syncing weighs the most.
Sides apart() {
    const PhysicsScene scene = lattice(4, 0);
    return {orrery_side(scene), jolt_side(scene)};
}

/// Thirty-two rows in a bin.
Sides flat_pile() {
    const float low = -1 - PhysicsScene::wall_half, high = 69 + PhysicsScene::wall_half;
    PhysicsScene scene{.gravity = 9.81F, .planar = true, .walls = {{34, low + 1, 0}, {low, 30, 0}, {high, 30, 0}}};
    Random random(1);
    for (int i = 0; i < 2'000; ++i) {
        const int row = i / 63;
        scene.bodies.push_back(
            {static_cast<float>(i % 63) * 1.09F + random.between(-0.5F, -0.45F) + static_cast<float>(row % 2) / 2,
             static_cast<float>(row) * 1.02F + 0.6F, 0, i % 2 == 0});
    }
    return {flat_side(scene), jolt_side(scene)};
}

} // namespace

void add_physics(Workloads& all) {
    all.push_back({"physics", "ns a body", "bare Jolt", 0.9, pile});
    all.push_back({"physics_2d", "ms a frame", "bare Jolt in a plane", 0, flat_pile});
    all.push_back({.name = "physics_apart",
                   .unit = "ns a body",
                   .baseline = "bare Jolt",
                   .target = 0,
                   .prepare = apart,
                   .on_request = true});
    for (const auto& [name, count] : {std::pair{"physics_rollback", 5'000}, {"physics_rollback_1k", 1'000}})
        all.push_back({.name = name,
                       .unit = "ms",
                       .baseline = "a step",
                       .target = 0,
                       .prepare = [bodies = count] { return pile_rollback(bodies); },
                       .on_request = true});
}

} // namespace bench
