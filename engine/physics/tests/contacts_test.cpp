#include "scratch.hpp"
#include "yard.hpp"

#include <orrery/scene.hpp>

#include <gmock/gmock.h>

namespace test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using Touching = YardTest;

TEST_F(Touching, LandingSleepingAndWakingIsOneBeginAndNoEnd) {
    const Entity box = crate(3, 2), ground = floor();
    play(120);
    ASSERT_FALSE(physics.is_awake(box));
    world.publish(Impulse{box, {500, 0, 0}});
    play();
    ASSERT_TRUE(physics.is_awake(box));
    play(120);
    ASSERT_EQ(began.size(), 1U);
    EXPECT_EQ(ended.size(), 0U);
    EXPECT_EQ(began[0].a, box);
    EXPECT_EQ(began[0].other(box), ground);
    EXPECT_FALSE(began[0].sensor);
    EXPECT_TRUE(is_near(began[0].normal, {0, -1, 0}, 1e-4F));
    EXPECT_TRUE(is_near(began[0].point, {3, 0, 0}, 0.1F));
    EXPECT_NEAR(began[0].speed, std::sqrt(2 * 9.81F * 1.5F), 0.3F);
}

TEST_F(Touching, ASleepingStackFallsWhenItsFloorGoes) {
    const Entity ground = world.spawn(at(0, -0.5F), slab), lower = crate(0, 0.5F), upper = crate(0, 1.5F);
    play(120);
    ASSERT_EQ(physics.counts().awake, 0U);
    world.despawn(ground);
    play(2);
    EXPECT_LT(velocity(lower).y, -0.1F);
    EXPECT_LT(velocity(upper).y, -0.1F);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_EQ(ended[0].other(lower), ground);
}

TEST(TouchingEnds, OnceHoweverTheTwoPartAwakeOrAsleep) {
    using Parting = void (*)(Yard&, Entity ground, Entity box);
    const Parting ways[] = {
        [](Yard& yard, Entity ground, Entity) { yard.world.remove<Collider3D>(ground); },
        [](Yard& yard, Entity, Entity box) { yard.world.remove<Collider3D>(box); },
        [](Yard& yard, Entity, Entity box) { yard.world.despawn(box); },
        [](Yard& yard, Entity, Entity box) { yard.transform(box).position.x = 50; },
        [](Yard& yard, Entity ground, Entity) { yard.transform(ground).position.x = 50; },
        [](Yard& yard, Entity ground, Entity) { yard.transform(ground).scale.y = 0.01F; },
        [](Yard& yard, Entity, Entity box) { yard.body(box).velocity.y = 9; },
        [](Yard& yard, Entity, Entity box) { yard.world.remove<RigidBody3D>(box); },
    };
    for (const int frames : {5, 120})
        for (const Parting& part : ways) {
            SCOPED_TRACE(std::format("way {} after {}", &part - ways, frames));
            Yard yard;
            const Entity ground = yard.world.spawn(at(0, -0.5F), slab), box = yard.crate(0, 0.5F);
            yard.play(frames);
            part(yard, ground, box);
            yard.play(5);
            EXPECT_EQ(yard.began.size(), 1U);
            ASSERT_EQ(yard.ended.size(), 1U);
            EXPECT_EQ(yard.ended[0].other(box), ground);
            EXPECT_EQ(yard.physics.counts().contacts, 0U);
        }
}

TEST_F(Touching, AnEditKeepsItAndAReplacementBeginsAnew) {
    floor();
    const Entity box = crate(0, 0.5F);
    play(5);
    body(box).friction = 1;
    play(120);
    world.get<Collider3D>(box).half_extents.x = 1;
    play(5);
    EXPECT_EQ(began.size(), 1U);
    EXPECT_EQ(ended.size(), 0U);

    world.despawn(box);
    const Entity next = crate(0, 0.5F);
    play(5);
    ASSERT_EQ(began.size(), 2U);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_TRUE(ended[0].other(box));
    EXPECT_TRUE(began[1].other(next));
}

TEST_F(Touching, ASensorStopsNothingAndKeepsASleeperUntilItGoes) {
    floor();
    const Entity gate = world.spawn(at(0, 3), Collider3D{.is_sensor = true}), through = ball(0, 5);
    play(180);
    ASSERT_EQ(began.size(), 2U);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_TRUE(began[0].sensor && ended[0].sensor);
    EXPECT_EQ(ended[0].other(gate), through);

    ASSERT_FALSE(physics.is_awake(through));
    transform(gate).position.y = 1;
    play(120);
    EXPECT_EQ(began.size(), 3U);
    EXPECT_EQ(ended.size(), 1U);
    transform(gate).position.y = 9;
    play();
    EXPECT_EQ(ended.size(), 2U);
}

TEST_F(Touching, ASensorSeesAKinematicBodyPass) {
    RigidBody3D passing = kinematic;
    passing.velocity.x = 6;
    world.spawn(at(-3, 0), passing, sphere);
    world.spawn(Transform{}, Collider3D{.is_sensor = true});
    play(60);
    EXPECT_EQ(began.size(), 1U);
    EXPECT_EQ(ended.size(), 1U);
}

using Rays = YardTest;

TEST_F(Rays, HitTheNearestThatTheyDoNotIgnore) {
    const Entity near = world.spawn(at(0, 0, -3), sphere), far = world.spawn(at(0, 0, -6), Collider3D{});
    world.spawn(at(0, 0, -6), Collider3D{});
    const Entity sensor = world.spawn(at(0, 0, -1), Collider3D{.is_sensor = true});
    EXPECT_FALSE(physics.cast_ray({}));
    play();
    const auto hit = physics.cast_ray({.direction = {0, 0, -7}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->entity, near);
    EXPECT_NEAR(hit->distance, 2.5F, 1e-4F);
    EXPECT_TRUE(is_near(hit->point, {0, 0, -2.5F}, 1e-4F));
    EXPECT_TRUE(is_near(hit->normal, {0, 0, 1}, 1e-4F));
    EXPECT_EQ(physics.cast_ray({.ignore = near}).value().entity, far);
    EXPECT_EQ(physics.cast_ray({.hits_sensors = true}).value().entity, sensor);
    EXPECT_EQ(physics.cast_ray({.max_distance = INFINITY}).value().entity, near);
    EXPECT_EQ(physics.cast_ray({.origin = {0, 0, -3}}).value().distance, 0);
    EXPECT_FALSE(physics.cast_ray({.max_distance = 2.4F}));
    EXPECT_FALSE(physics.cast_ray({.direction = {0, 0, 0}}));
    EXPECT_FALSE(physics.cast_ray({.origin = {NAN, 0, 0}}));
    EXPECT_FALSE(physics.cast_ray({.origin = {3e38F, 0, 0}, .direction = {-1, 0, 0}}));
}

TEST_F(Rays, HitALoadedSceneBeforeItsFirstFrame) {
    const Scratch folder;
    ASSERT_TRUE(load_game(app, folder.write("a.scene", R"({"entities": [{"name": "Box", "components":
        {"transform": {"position": [0, 3]}, "collider_3d": {}, "rigid_body_3d": {}}}]})")));
    EXPECT_NEAR(height_at(0), 3.5F, 1e-3F);
    EXPECT_EQ(position(world.find("Box")), Vec3(0, 3, 0));
}

TEST_F(Rays, HitAModelWhereItsTrianglesAre) {
    // A square of side 2 that faces +Y, twice: once as it is, and once mirrored and raised.
    const Scratch folder;
    const float corners[] = {-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1};
    folder.write("square.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    const auto file = folder.write("squares.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [5, 2, 0], "scale": [-1, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                       "min": [-1, 0, -1], "max": [1, 0, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "square.bin", "byteLength": 72}]})");
    const Entity model = world.spawn(Transform{}, Collider3D{.shape = Shape3D::Mesh}, Mesh3D{.source = file.string()});
    play();
    EXPECT_NEAR(height_at(0.5F), 0, 1e-3F);
    EXPECT_NEAR(height_at(5.5F), 2, 1e-3F);
    EXPECT_EQ(height_at(2.5F), -100);
    world.add(model, weightless);
    play();
    EXPECT_NEAR(height_at(1.5F), 1, 0.01F);
}

using Pushes = YardTest;

TEST_F(Pushes, ImpulsesAndForcesChangeVelocityByMass) {
    const Entity box = world.spawn(Transform{}, weightless, Collider3D{}), ground = world.spawn(at(0, -9), slab);
    world.publish(Impulse{box, {2000, 0, 0}});
    world.publish(Impulse{ground, {2000, 0, 0}});
    world.publish(Impulse{Entity(), {2000, 0, 0}});
    play(1, 0.001); // no step yet
    play();
    EXPECT_TRUE(is_near(velocity(box), {2, 0, 0}, 1e-4F));

    world.publish(Impulse{box, {-2000, 0, 0}, {0, 0, 1000}, position(box) + Vec3(0, 0.5F, 0)});
    play();
    EXPECT_TRUE(is_near(velocity(box), {0, 0, 0}, 1e-4F));
    EXPECT_TRUE(is_near(body(box).angular_velocity, {0, 0, 12}, 1e-3F));

    app.system("Thrust", [](Entity entity, With<RigidBody3D>, Publish<Force> force) { force({entity, {0, 3000, 0}}); })
        .phase(FixedUpdate);
    play(20, 1.0 / 20);
    EXPECT_TRUE(is_near(velocity(box), {0, 3, 0}, 1e-3F));
}

using BadValues = YardTest;

TEST(BadValue, IsNamedOnceAndTheBodyIsBackWhenItIsMended) {
    using Spoil = void (*)(Transform&, RigidBody3D&, Collider3D&);
    const std::pair<const char*, Spoil> cases[] = {
        {"transform.position: [nan, 3, 0] is not finite", [](auto& t, auto&, auto&) { t.position = {NAN, 3, 0}; }},
        {"transform.position", [](auto& t, auto&, auto&) { t.position.z = 1e30F; }},
        {"transform.rotation", [](auto& t, auto&, auto&) { t.rotation = {0, 0, 0, 0}; }},
        {"transform.rotation", [](auto& t, auto&, auto&) { t.rotation.x = INFINITY; }},
        {"transform.scale", [](auto& t, auto&, auto&) { t.scale.y = 0; }},
        {"transform.scale", [](auto& t, auto&, auto&) { t.scale.y = 3e38F; }},
        {"transform.scale", [](auto& t, auto&, auto&) { t.scale.y = NAN; }},
        {"rigid_body_3d.velocity", [](auto&, auto& b, auto&) { b.velocity.x = INFINITY; }},
        {"rigid_body_3d.angular_velocity", [](auto&, auto& b, auto&) { b.angular_velocity.x = 1e20F; }},
        {"rigid_body_3d.mass: -1 is not within", [](auto&, auto& b, auto&) { b.mass = -1; }},
        {"rigid_body_3d.friction", [](auto&, auto& b, auto&) { b.friction = NAN; }},
        {"collider_3d.half_extents", [](auto&, auto&, auto& c) { c.half_extents.y = 0; }},
        {"collider_3d.radius", [](auto&, auto&, auto& c) { c = {.shape = Shape3D::Sphere, .radius = 0}; }},
        {"collider_3d.half_height", [](auto&, auto&, auto& c) { c = {.shape = Shape3D::Cylinder, .half_height = 0}; }},
        {"collider_3d.shape: the hull is flat", [](auto&, auto&, auto& c) { c.shape = Shape3D::Mesh; }},
    };
    for (const auto& [message, spoil] : cases)
        for (const int frames_before : {0, 2}) {
            SCOPED_TRACE(message);
            Yard yard;
            yard.floor();
            const Entity bad =
                yard.world.spawn(Name{"Odd"}, at(0, 0.5F), dull, Collider3D{}, Mesh3D{.shape = Shape3D::Plane});
            const Entity good = yard.crate(5, 1);
            yard.play(frames_before);
            for (int frame = 0; frame < 40; ++frame, yard.play())
                spoil(yard.transform(bad), yard.body(bad), yard.world.get<Collider3D>(bad));
            EXPECT_THAT(yard.logged, ElementsAre(AllOf(HasSubstr("Odd"), HasSubstr(message))));
            EXPECT_EQ(yard.physics.counts().bodies, 2U);
            EXPECT_NEAR(yard.position(good).y, 0.5F, 0.02F);

            yard.transform(bad) = at(0, 1);
            yard.body(bad) = dull;
            yard.world.set(bad, Collider3D{});
            yard.play(40);
            EXPECT_NEAR(yard.position(bad).y, 0.5F, 0.02F);
        }
}

TEST_F(BadValues, OfAParentHoldOnlyWhileItHasThem) {
    const Entity parent = world.spawn(Transform{.scale = {1, 0, 1}});
    world.spawn(Transform{}, Collider3D{}, Parent{parent});
    play(3);
    EXPECT_THAT(logged, ElementsAre(HasSubstr("transform.scale: that of a parent is 0")));
    transform(parent).scale.y = 4;
    play();
    EXPECT_NEAR(height_at(0), 2, 1e-3F);
}

TEST_F(BadValues, OfOtherKindsAreNamedToo) {
    world.spawn(dull, Collider3D{.shape = Shape3D::Plane});
    world.spawn(Collider3D{.shape = Shape3D::Mesh});
    world.spawn(Collider3D{.shape = Shape3D::Mesh}, Mesh3D{.source = "no such.glb"});
    const Entity box = crate(0, 1);
    play();
    world.resource<Physics3DSettings>().gravity.y = NAN;
    world.publish(Impulse{box, {NAN, 0, 0}});
    play(60);
    EXPECT_THAT(logged, testing::IsSupersetOf({HasSubstr("a plane cannot be dynamic"), HasSubstr("needs a mesh_3d"),
                                               HasSubstr("mesh_3d.source"), HasSubstr("physics_3d.gravity"),
                                               HasSubstr("impulse.linear")}));
    EXPECT_TRUE(is_near(position(box), {0, 0.5F, 0}, 0.02F));
}

TEST_F(BadValues, AThousandDoNotFloodTheLog) {
    world.spawn_batch(1000, Collider3D{.half_extents = Vec3(0)});
    play(2);
    ASSERT_EQ(logged.size(), 21U);
    EXPECT_THAT(logged.back(), HasSubstr("980 more"));
}

TEST(ExtremeValues, ThatAreAllowedLeaveEveryPoseFinite) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Yard yard;
        Random random(seed);
        const auto pick = [&](std::initializer_list<float> values) {
            return values.begin()[random.below(static_cast<std::uint32_t>(values.size()))];
        };
        const auto size = [&] { return pick({1e-4F, 0.01F, 0.5F, 0.5F, 300, 1e5F}); };
        const auto amount = [&] { return pick({0, 0, 1, -3, 900, -1e6F}); };
        yard.floor();
        for (int i = 0; i < 12; ++i)
            yard.world.spawn(
                Transform{
                    {amount(), amount(), amount()}, rotation_from_degrees({amount(), 5, 0}), {pick({1, -2}), 1, 1}},
                RigidBody3D{static_cast<BodyType>(pick({0, 0, 0, 1, 2})),
                            pick({0, 0, 1e-30F, 1, 1e12F}),
                            pick({0, 1e3F}),
                            pick({0, 1}),
                            pick({0, 1e6F}),
                            0,
                            amount(),
                            {amount(), amount(), 0},
                            {amount(), 0, amount()}},
                Collider3D{static_cast<Shape3D>(random.below(6)), {size(), size(), size()}, size(), size()}, Mesh3D{});
        for (const Entity entity : yard.world.entities()) {
            if (random.below(4) == 0) yard.world.add(entity, Movable{});
            yard.world.publish(Impulse{entity, {pick({0, 3e38F}), 0, 0}, {}, Vec3(0, pick({0, 3e38F}), 0)});
        }
        for (int frame = 0; frame < 20; ++frame) {
            yard.play();
            for (const Transform& transform : yard.world.query<const Transform>())
                ASSERT_TRUE(std::isfinite(glm::length(transform.position) + transform.rotation.w)) << seed;
        }
    }
}

} // namespace
} // namespace test
