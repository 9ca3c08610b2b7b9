#include "yard.hpp"

#include <glm/gtc/quaternion.hpp>

namespace test {
namespace {

using Bodies = YardTest;

TEST_F(Bodies, FallAsGravitySaysAndComeToRest) {
    floor();
    const Entity falling = ball(0, 10);
    play(60);
    EXPECT_TRUE(is_near(position(falling), {0, 10 - 9.81F * 61 / 120, 0}, 1e-3F));
    EXPECT_TRUE(is_near(velocity(falling), {0, -9.81F, 0}, 1e-3F));
    play(120);
    EXPECT_TRUE(is_near(position(falling), {0, 0.5F, 0}, 0.011F));
    EXPECT_EQ(velocity(falling), Vec3(0));
    EXPECT_FALSE(physics.is_awake(falling));
}

TEST_F(Bodies, StepAfterEachRunOfFixedUpdate) {
    const Entity falling = ball(0, 0);
    std::vector<float> seen;
    app.system("Watch", [&](const RigidBody3D& body) { seen.push_back(body.velocity.y); }).phase(FixedUpdate);
    play(1, 3600);
    ASSERT_EQ(seen.size(), 4U);
    EXPECT_NEAR(seen[3], -9.81F * 3 / 60, 1e-5F);
    EXPECT_NEAR(velocity(falling).y, -9.81F * 4 / 60, 1e-5F);
}

TEST_F(Bodies, AChangeOfGravityWakesThem) {
    floor();
    const Entity resting = crate(0, 0.5F);
    play(60);
    ASSERT_FALSE(physics.is_awake(resting));
    world.resource<Physics3DSettings>().gravity = {0, 6, 0};
    play(60);
    EXPECT_NEAR(velocity(resting).y, 6, 1e-3F);
}

TEST_F(Bodies, StaticAndSleepingOnesChangeNoComponent) {
    floor();
    world.spawn(at(9, 1), RigidBody3D{.body_type = BodyType::Static}, Collider3D{});
    world.spawn(at(-9, 1), kinematic, Collider3D{});
    world.spawn(at(0, 1, 9), dull, Collider3D{}, Parent{world.spawn(at(1, 0))});
    const Entity sleeper = crate(0, 1);
    world.spawn(at(3, 0), dull, Collider3D{}, Parent{sleeper});
    play(120);
    TrackedSet<const Transform, const RigidBody3D*, const SteppedPose*> all(world);
    all.apply();
    play(100);
    all.apply();
    EXPECT_EQ(all.changed().size(), 0U);
    const SteppedPose& stepped = world.get<const SteppedPose>(sleeper);
    EXPECT_EQ(stepped.previous_position, position(sleeper));
    EXPECT_EQ(stepped.position, position(sleeper));
}

TEST_F(Bodies, ATeleportLeavesNoPoseInBetween) {
    const Entity moved = ball(0, 0);
    play(2);
    const Vec3 before = position(moved);
    play();
    EXPECT_EQ(world.get<const SteppedPose>(moved).previous_position, before);
    transform(moved).position.x = 100;
    play();
    const SteppedPose& stepped = world.get<const SteppedPose>(moved);
    EXPECT_EQ(stepped.previous_position.x, 100);
    EXPECT_EQ(stepped.position, position(moved));
    EXPECT_EQ(position(moved).x, 100);
    EXPECT_NEAR(velocity(moved).y, -9.81F * 4 / 60, 1e-5F);
}

TEST_F(Bodies, EachFieldCanBeEdited) {
    const Entity edited = world.spawn(at(0, 0), weightless, sphere);
    play(60);
    body(edited).velocity = {6, 0, 0};
    body(edited).angular_velocity = {0, 1.5F, 0};
    play(60);
    EXPECT_TRUE(is_near(position(edited), {6, 0, 0}, 1e-3F));
    EXPECT_TRUE(is_near(transform(edited).rotation * Vec3(0, 0, 1), {std::sin(1.5F), 0, std::cos(1.5F)}, 1e-3F));

    body(edited).linear_damping = 30;
    body(edited).angular_damping = 15;
    play();
    EXPECT_NEAR(velocity(edited).x, 3, 1e-3F);
    EXPECT_NEAR(body(edited).angular_velocity.y, 1.125F, 1e-3F);

    body(edited) = {.mass = 2, .linear_damping = 0, .gravity_factor = -2};
    world.publish(Impulse{edited, {8, 0, 0}});
    play();
    EXPECT_TRUE(is_near(velocity(edited), {4, 2 * 9.81F / 60, 0}, 1e-4F));

    body(edited).body_type = BodyType::Static;
    const Vec3 stopped = position(edited);
    play(5);
    EXPECT_EQ(position(edited), stopped);
    EXPECT_FALSE(world.has<SteppedPose>(edited));
    world.get<Collider3D>(edited).radius = 2;
    play();
    EXPECT_NEAR(height_at(stopped.x), stopped.y + 2, 1e-3F);

    body(edited).body_type = BodyType::Dynamic;
    play();
    EXPECT_GT(position(edited).x, stopped.x + 0.06F);
}

TEST_F(Bodies, FrictionIsTheGeometricMeanAndRestitutionTheLarger) {
    const Entity ground = floor();
    world.add(ground, RigidBody3D{.body_type = BodyType::Static, .friction = 0.8F, .restitution = 0.1F});
    const Entity slider = crate(0, 0.5F), bouncer = ball(-9, 5.5F);
    play();
    body(slider).friction = 0.2F;
    body(slider).velocity.x = 6;
    body(bouncer).restitution = 0.8F;
    play(30);
    EXPECT_NEAR(velocity(slider).x, 6 - 0.4F * 9.81F / 2, 0.05F);
    play(40);
    float top = 0;
    for (int frame = 0; frame < 60; ++frame, play()) top = std::max(top, position(bouncer).y);
    EXPECT_NEAR(top, 0.5F + 5 * 0.64F, 0.25F);
}

TEST_F(Bodies, OneWithoutAColliderMovesAndTouchesNothing) {
    floor();
    const Entity ghost = world.spawn(dull);
    play(60);
    EXPECT_NEAR(position(ghost).y, -9.81F * 61 / 120, 1e-3F);
    EXPECT_TRUE(began.empty());
}

TEST_F(Bodies, AFastOneDoesNotPassThroughAThinFloor) {
    world.spawn(Transform{}, Collider3D{.half_extents = {5, 0.01F, 5}});
    const Entity shot = world.spawn(at(0, 20), dull, Collider3D{.shape = Shape3D::Sphere, .radius = 0.05F});
    body(shot).velocity.y = -900;
    play(30);
    EXPECT_NEAR(position(shot).y, 0.06F, 0.02F);
    EXPECT_EQ(began.size(), 1U);
    EXPECT_EQ(ended.size(), 0U);
}

TEST_F(Bodies, AMarbleRollsLikeAnyBall) {
    floor();
    const Entity marble = world.spawn(at(0, 0.005F), dull, Collider3D{.shape = Shape3D::Sphere, .radius = 0.005F});
    body(marble).velocity.x = 0.14F;
    play(10);
    EXPECT_NEAR(velocity(marble).x, 0.1F, 0.005F); // five sevenths
}

using Shapes = YardTest;

TEST_F(Shapes, EachHasItsSizeAtAnyScale) {
    const std::pair<Shape3D, float> tops[] = {{Shape3D::Box, 0.5F},
                                              {Shape3D::Sphere, 0.5F},
                                              {Shape3D::Capsule, 1},
                                              {Shape3D::Cylinder, 0.5F},
                                              {Shape3D::Mesh, 0.5F}};
    for (const auto& [shape, top] : tops)
        for (const Vec3 scale : {Vec3(1), Vec3(2), Vec3(1, 3, 1), Vec3(4, 0.25F, 4), Vec3(3, 2, 1), Vec3(-2, -3, -1)})
            for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
                SCOPED_TRACE(std::format("shape {} scale {} {}", static_cast<int>(shape), scale.x, scale.y));
                const Entity made = world.spawn(Transform{.scale = scale}, Collider3D{.shape = shape}, Mesh3D{},
                                                RigidBody3D{.body_type = type, .gravity_factor = 0});
                play();
                for (int axis = 0; axis < 3; ++axis) {
                    Vec3 out(0);
                    out[axis] = 1;
                    const auto hit = physics.cast_ray({.origin = out * 9.0F, .direction = -out});
                    ASSERT_TRUE(hit);
                    EXPECT_NEAR(hit->point[axis], (axis == 1 ? top : 0.5F) * std::abs(scale[axis]), 0.02F);
                }
                world.despawn(made);
            }
    EXPECT_EQ(logged, std::vector<std::string>());
}

TEST_F(Shapes, APlaneHasNoEdge) {
    floor();
    const Entity far = crate(50'000, 2, -80'000);
    play(120);
    EXPECT_TRUE(is_near(position(far), {50'000, 0.5F, -80'000}, 0.03F));
}

TEST_F(Shapes, AMeshIsItsSurfaceOrIfDynamicItsHull) {
    const Collider3D mesh{.shape = Shape3D::Mesh};
    world.spawn(Transform{.scale = {-20, 1, 20}}, mesh, Mesh3D{.shape = Shape3D::Plane});
    const Entity can = world.spawn(at(0, 2), dull, mesh, Mesh3D{.shape = Shape3D::Cylinder});
    const Entity beside = ball(11, 2);
    play(120);
    EXPECT_TRUE(is_near(position(can), {0, 0.5F, 0}, 0.03F));
    EXPECT_LT(position(beside).y, -10);
    EXPECT_EQ(began.size(), 1U);

    world.get<Mesh3D>(can).shape = Shape3D::Capsule;
    transform(can) = at(0, 1);
    play();
    EXPECT_NEAR(height_at(0), 2, 0.03F);
}

TEST_F(Shapes, AreSharedAndFreed) {
    std::vector<Entity> all;
    for (const float x : {0.0F, 2.0F, 4.0F, 6.0F}) all.insert(all.end(), {crate(x, 0), ball(x, 2)});
    play();
    EXPECT_EQ(physics.counts().shapes, 2U);
    for (int frame = 0; frame < 50; ++frame, play()) transform(all[0]).scale *= 0.99F;
    EXPECT_EQ(physics.counts().shapes, 3U);
    for (const Entity entity : all) world.despawn(entity);
    play();
    EXPECT_EQ(physics.counts().shapes, 0U);
}

using Hierarchy = YardTest;

TEST_F(Hierarchy, ABodyUnderAScaledParentKeepsItsLocalPlace) {
    const Entity parent = world.spawn(Transform{.scale = {1.1F, 1.5F, 1}});
    const Entity child = world.spawn(at(-100, 100), weightless, Collider3D{}, Parent{parent});
    play(10);
    EXPECT_EQ(position(child), Vec3(-100, 100, 0));
    EXPECT_TRUE(is_near(world_position(child), {-110, 150, 0}, 1e-4F));
    const auto hit = physics.cast_ray({.origin = {-110, 200, 0}, .direction = {0, -1, 0}});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->point.y, 150.75F, 1e-3F);
}

TEST_F(Hierarchy, BodiesMoveInTheWorldWhateverTheirParents) {
    RigidBody3D thrown = dull;
    thrown.velocity = {1, 2, 3};
    thrown.angular_velocity = {0, 2, 0};
    const Entity mirror = world.spawn(Transform{{1, 2, 3}, rotation_from_degrees({20, 30, 40}), {-2, 2, 2}});
    const Entity upper = world.spawn(at(5, 0), thrown, sphere, Parent{mirror});
    const Entity lower = world.spawn(at(5, 0), thrown, sphere, Parent{upper});
    const Entity sleeper = world.spawn(at(0, 5), weightless, sphere, Parent{lower});
    app.finish_load();
    const Mat4 start[] = {world.get<const WorldTransform>(upper).matrix, world.get<const WorldTransform>(lower).matrix};
    const Vec3 asleep_at = world_position(sleeper);
    play(60);
    const Vec3 way(1, 2 - 9.81F * 61 / 120, 3);
    EXPECT_TRUE(is_near(world_position(upper), Vec3(start[0][3]) + way, 1e-3F));
    EXPECT_TRUE(is_near(world_position(lower), Vec3(start[1][3]) + way, 1e-3F));
    EXPECT_TRUE(is_near(world.get<const WorldTransform>(lower).matrix[0],
                        glm::angleAxis(2.0F, Vec3(0, 1, 0)) * Vec3(start[1][0]), 1e-3F));
    EXPECT_TRUE(is_near(world_position(sleeper), asleep_at, 1e-3F));
}

TEST_F(Hierarchy, MovingOrScalingAnAncestorTakesItsBodiesAlong) {
    const Entity top = world.spawn(Transform{}), middle = world.spawn(at(1, 0), Parent{top});
    world.spawn(at(1, 0), Collider3D{}, Parent{middle});
    const Entity loose = world.spawn(at(0, 0, 9), weightless, sphere, Parent{middle});
    play(60);
    transform(top) = {.position = {10, 0, 0}, .scale = {2, 2, 2}};
    play();
    EXPECT_NEAR(height_at(14), 1, 1e-4F);
    EXPECT_EQ(height_at(2), -100);
    EXPECT_NEAR(height_at(12, 18), 1, 1e-3F);
    world.set_parent(loose, {});
    play();
    EXPECT_NEAR(height_at(0, 9), 0.5F, 1e-3F);
}

TEST_F(Hierarchy, AColliderOnABodyGoesWithItAndDoesNotPushIt) {
    floor();
    const Entity carrier = crate(0, 3);
    world.spawn(at(0.6F, 0.6F), sphere, Parent{carrier});
    play(180);
    EXPECT_TRUE(is_near(position(carrier), {0, 0.5F, 0}, 0.02F));
    EXPECT_NEAR(height_at(0.6F), 1.6F, 0.02F);
}

using Kinematic = YardTest;

TEST_F(Kinematic, MovedByItsVelocityItCarriesAndPushes) {
    RigidBody3D sliding = kinematic;
    sliding.velocity = {0.5F, 0.25F, 0};
    const Entity platform = world.spawn(at(0, -0.5F), sliding, slab);
    const Entity rider = crate(0, 0.5F), child = world.spawn(at(0, 1, 2), dull, Collider3D{}, Parent{platform});
    const Entity ahead = world.spawn(at(5.6F, -0.2F), weightless, sphere);
    play(120);
    EXPECT_TRUE(is_near(position(platform), {1, 0, 0}, 1e-3F));
    EXPECT_NEAR(world.get<const SteppedPose>(platform).previous_position.x, 1 - 0.5F / 60, 1e-3F);
    EXPECT_TRUE(is_near(position(rider), {1, 1, 0}, 0.05F));
    EXPECT_TRUE(is_near(position(child), {0, 1, 2}, 0.05F));
    EXPECT_GT(position(ahead).x, 6.45F);

    body(platform).velocity = Vec3(0);
    play(120);
    EXPECT_NEAR(height_at(-3), 0.5F, 1e-3F);
    EXPECT_EQ(world.get<const SteppedPose>(platform).previous_position, position(platform));
    EXPECT_EQ(physics.is_awake(platform), false);
}

TEST(KinematicRates, MovedByItsTransformOrAParentItCarriesAtAnyFrameRate) {
    for (const int rate : {20, 60, 144})
        for (const bool by_parent : {false, true}) {
            Yard yard;
            const Entity platform = yard.world.spawn(at(0, -0.5F), kinematic, slab), rider = yard.crate(0, 0.5F);
            const Entity moved = by_parent ? yard.world.spawn(Transform{}) : platform;
            if (by_parent) yard.world.set_parent(platform, moved);
            yard.play(rate, 1.0 / rate);
            for (int frame = 0; frame < 3 * rate; ++frame) {
                yard.transform(moved).position.x += 1.0F / static_cast<float>(rate);
                yard.play(1, 1.0 / rate);
            }
            // It slips by v² / 2μg as it gets going.
            EXPECT_TRUE(is_near(yard.position(rider), {2.9F, 0.5F, 0}, 0.15F)) << rate;
        }
}

TEST_F(Kinematic, AFarJumpThrowsNothing) {
    const Entity platform = world.spawn(at(0, -0.5F), kinematic, slab), rider = crate(0, 0.5F);
    play(60);
    transform(platform).position = {0, 20, 50};
    play(2);
    EXPECT_NEAR(height_at(0, 50), 20.5F, 1e-3F);
    EXPECT_TRUE(is_near(velocity(rider), {0, -9.81F / 30, 0}, 1e-3F));
}

using Growth = YardTest;

TEST_F(Growth, ChangesNothingForTheBodiesThatAreThere) {
    Yard other;
    for (Yard* yard : {static_cast<Yard*>(this), &other}) {
        yard->floor();
        for (const float y : {0.5F, 1.6F, 2.7F, 3.8F, 4.9F}) yard->crate(y / 9, y);
        yard->crate(9, 0.5F);
        yard->play(40);
    }
    for (int i = 0; i < 3000; ++i) world.spawn(at(static_cast<float>(2 * i), 9, 50), Collider3D{});
    play(60);
    other.play(60);
    ASSERT_GT(physics.counts().body_capacity, other.physics.counts().body_capacity);
    ASSERT_GT(physics.counts().contact_capacity, other.physics.counts().contact_capacity);
    for (const Entity entity : other.world.entities()) EXPECT_EQ(position(entity), other.position(entity));
    EXPECT_EQ(began.size(), other.began.size());
    EXPECT_EQ(ended.size(), other.ended.size());
}

TEST_F(Growth, ASuddenCrowdOfContactsLosesNone) {
    floor();
    const Entity resting = crate(-50, 0.5F), falling = ball(50, 50);
    play(10);
    const std::size_t room = physics.counts().contact_capacity, crowd = 250;
    for (std::size_t i = 0; i < crowd; ++i) ball(static_cast<float>(i) / 1000, 20);
    play();
    ASSERT_GT(crowd * (crowd - 1) / 2, 4 * room);
    EXPECT_EQ(began.size(), 1 + crowd * (crowd - 1) / 2);
    EXPECT_EQ(ended.size(), 0U);
    EXPECT_NEAR(velocity(falling).y, -9.81F * 11 / 60, 1e-4F);
    EXPECT_NEAR(position(resting).y, 0.5F, 0.011F);
    EXPECT_EQ(logged, std::vector<std::string>());
}

TEST_F(Growth, SpawningAndDespawningAHundredThousandLeavesItFlat) {
    PhysicsCounts first;
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < 100'000; ++i) {
            const int row = i / 400;
            const Transform place = at(static_cast<float>(i % 400 * 2), 0, static_cast<float>(row * 2));
            world.spawn(place, dull,
                        Collider3D{.shape = Shape3D::Sphere, .radius = 0.1F * static_cast<float>(round + 1)});
        }
        play();
        EXPECT_EQ(physics.counts().awake, 100'000U);
        world.despawn_all(world.query<const RigidBody3D>());
        play();
        const PhysicsCounts counts = physics.counts();
        if (round == 0) first = counts;
        EXPECT_EQ(counts.bodies + counts.awake + counts.shapes + counts.contacts, 0U);
        EXPECT_EQ(counts.body_capacity, first.body_capacity);
        EXPECT_EQ(counts.contact_capacity, first.contact_capacity);
    }
}

} // namespace
} // namespace test
