#include "stage.hpp"

#include <orrery/components/rigid_body_3d.hpp>
#include <orrery/physics.hpp>

#include <glm/gtc/quaternion.hpp>

#include <random>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct DrawnPose : Stage {
    DrawnPose() { add_stepper(); }

    float drawn_x() const { return meshes().at(0).matrix[3].x; }
};

} // namespace

TEST_F(DrawnPose, IsTheLatestStepsWhenFramesAreWholeSteps) {
    const Entity body = world.spawn(at(0), SteppedPose{}, Mesh3D{});
    for (const double dt : {1.0 / 60, 0.0166667, 1.0 / 30, 0.0, 3600.0}) {
        play(3, dt);
        EXPECT_EQ(drawn_x(), world.get<const Transform>(body).position.x) << dt;
    }
    play(1, 0.005);
    play(1);
    EXPECT_EQ(drawn_x(), world.get<const Transform>(body).position.x);
}

TEST_F(DrawnPose, MovesEvenlyAtAnyFrameRate) {
    world.spawn(at(0), SteppedPose{}, Mesh3D{});
    for (const double rate : {24.0, 50.0, 59.94, 75.0, 120.0, 144.0}) {
        play(4, 1 / rate);
        for (int frame = 0; frame < 100; ++frame) {
            const float before = drawn_x();
            play(1, 1 / rate);
            ASSERT_NEAR(drawn_x() - before, 60 / rate, 1e-3) << rate;
        }
    }
}

TEST_F(DrawnPose, MovesEvenlyWhenMeasuredFramesWaverAroundAStep) {
    world.spawn(at(0), SteppedPose{}, Mesh3D{});
    play(5, 0.007);
    for (const double off : {3e-5, 4e-7, -2e-5, -6e-7, 1e-5}) {
        const float before = drawn_x();
        play(1, 1.0 / 60 + off);
        EXPECT_NEAR(drawn_x() - before, 1 + off * 60, 1e-3);
    }
}

TEST_F(DrawnPose, StandsStillWhenTheGameIsPaused) {
    world.spawn(at(0), SteppedPose{}, Mesh3D{});
    for (const double dt : {1.0 / 60, 1.0 / 144}) {
        world.resource<TimeSettings>().paused = false;
        play(7, dt);
        const float before = drawn_x();
        world.resource<TimeSettings>().paused = true;
        play(2, dt);
        EXPECT_EQ(drawn_x(), before);
    }
}

TEST_F(DrawnPose, NeverGoesBackwardsWhenFrameLengthsChange) {
    world.spawn(at(0), SteppedPose{}, Mesh3D{});
    play();
    for (const double dt : {0.004, 0.004, 1.0 / 60, 0.001, 0.02, 1.0 / 30, 0.002, 0.009}) {
        const float before = drawn_x();
        play(1, dt);
        EXPECT_GE(drawn_x(), before);
    }
}

TEST_F(DrawnPose, ComesToRestWhenPhysicsIsSwitchedOff) {
    world.spawn(at(0), SteppedPose{}, Mesh3D{});
    play(8, 1.0 / 240);
    disable("Step");
    play(3, 1.0 / 240);
    for (int frame = 0; frame < 8; ++frame) {
        play(1, 1.0 / 240);
        ASSERT_EQ(drawn_x(), 2);
    }
}

TEST_F(DrawnPose, OfATeleportedBodyIsNeverInBetween) {
    const Entity body = world.spawn(at(0), SteppedPose{}, Mesh3D{});
    bool late = false;
    app.system("Teleport",
               [&](Mut<Transform> transform) {
                   if (late) transform.write().position.x = 200;
               })
        .phase(OnStore);
    play(5, 1.0 / 240);
    world.get<Transform>(body).position.x = 100;
    play(1, 1.0 / 240);
    EXPECT_EQ(drawn_x(), 100);
    play(3, 1.0 / 240);
    EXPECT_FLOAT_EQ(drawn_x(), 100.25F);
    late = true;
    play(1, 1.0 / 240);
    EXPECT_EQ(drawn_x(), 200);
}

TEST_F(DrawnPose, TurnsTheShortWayAndSettlesWhenTheBodyStops) {
    disable("Step");
    const Quat from = rotation_from_degrees({0, 0, 80}), to = -rotation_from_degrees({0, 0, 100});
    const Entity body =
        world.spawn(Transform{.rotation = to}, SteppedPose{.previous_rotation = from, .rotation = to}, Mesh3D{});
    play(1, 1.0 / 120);
    EXPECT_TRUE(near(meshes().at(0).matrix[0], {0, 1, 0}));
    world.get<SteppedPose>(body).previous_rotation = to;
    play(1, 1.0 / 120);
    EXPECT_TRUE(near(meshes().at(0).matrix[0], to * Vec3(1, 0, 0)));
}

TEST_F(DrawnPose, CamerasLightsAndWireframesKeepTheirOffsetFromABody) {
    debug.enabled = true;
    const Entity body = world.spawn(at(0), SteppedPose{}, Mesh3D{});
    const Entity arm = world.spawn(at(0, 1), Parent{body});
    world.spawn(at(0, 1), Parent{arm}, Camera3D{}, Light3D{.type = Light3D::Type::Point}, Collider3D{});
    for (const double rate : {60.0, 144.0, 47.0}) {
        for (int frame = 0; frame < 20; ++frame) {
            play(1, 1 / rate);
            ASSERT_TRUE(near(packet.view.eye, {drawn_x(), 2, 3}));
            ASSERT_TRUE(near(packet.lights.at(0).position, {drawn_x(), 2, 0}));
            ASSERT_TRUE(near(instances(packet.wireframes).at(0).matrix[3], {drawn_x(), 2, 0}));
        }
    }
    EXPECT_GT(drawn_x(), 50);
}

TEST_F(DrawnPose, OfARealBodyIsEvenAndCarriesItsRidersThroughATeleport) {
    disable("Step");
    app.import(physics_3d);
    const RigidBody3D drifting{.linear_damping = 0, .gravity_factor = 0, .velocity = {6, 0, 0}};
    const Entity body = world.spawn(at(0), drifting, Collider3D{}, Mesh3D{});
    world.spawn(at(0, 2), Parent{body}, Camera3D{}, Light3D{});
    const auto play_and_measure = [&] {
        const float before = drawn_x();
        play(1, 1.0 / 144);
        EXPECT_TRUE(near(packet.view.eye, {drawn_x(), 2, 3}));
        EXPECT_TRUE(near(packet.lights.at(0).position, {drawn_x(), 2, 0}));
        return drawn_x() - before;
    };
    play(3, 1.0 / 144);
    for (int frame = 0; frame < 30; ++frame) ASSERT_NEAR(play_and_measure(), 6.0 / 144, 1e-4);

    // Of these, some come in a frame that has a step and some in one that has none.
    for (const float x : {100.F, 200.F, 300.F, 400.F, 500.F}) {
        world.get<Transform>(body).position.x = x;
        for (int frame = 0; frame < 4; ++frame) {
            play_and_measure();
            ASSERT_GE(drawn_x(), x);
            ASSERT_LT(drawn_x(), x + 0.3F);
        }
    }
}

TEST_F(DrawnPose, ChangesNoTransform) {
    disable("Step");
    const Entity body = world.spawn(at(1), SteppedPose{.position = {1, 0, 0}}, Mesh3D{});
    world.spawn(at(1), Parent{body}, Mesh3D{});
    play(1, 1.0 / 480);
    TrackedSet<const Transform, const WorldTransform*> moved(world);
    moved.apply();
    play(1, 1.0 / 480);
    moved.apply();
    EXPECT_FLOAT_EQ(drawn_x(), 0.25F);
    EXPECT_TRUE(moved.changed().empty());
}

TEST_F(DrawnPose, IsRightAtTheEndOfADeepChainOfBodies) {
    constexpr int depth = 30'000;
    Entity last = world.spawn(at(0), SteppedPose{}, Mesh3D{});
    for (int i = 1; i < depth; ++i) last = world.spawn(at(0), Parent{last}, SteppedPose{}, Mesh3D{});
    world.add(last, Camera3D{});
    play(3, 1.0 / 120);
    EXPECT_EQ(counts.meshes, depth);
    EXPECT_NEAR(packet.view.eye.x, depth / 2.0, 1);
}

TEST_F(DrawnPose, OfAChildMadeOrDetachedLateIsRightInThatFrame) {
    const Entity root = world.spawn(at(10));
    Entity child;
    app.system("Late",
               [&](World& w) {
                   if (child)
                       w.set_parent(child, {});
                   else
                       child = w.spawn(at(1), Parent{w.spawn(at(0, 2), Parent{root})}, Mesh3D{});
               })
        .phase(OnStore);
    play();
    EXPECT_TRUE(near(meshes().at(0).matrix[3], {11, 2, 0}));
    play();
    EXPECT_TRUE(near(meshes().at(0).matrix[3], {1, 0, 0}));
}

TEST_F(DrawnPose, WithItsSystemOffIsTheLatestSteps) {
    world.spawn(at(0), SteppedPose{}, Mesh3D{});
    play(5, 1.0 / 240);
    EXPECT_FLOAT_EQ(drawn_x(), 0.25F);
    disable("DrawnPose");
    play(1, 1.0 / 240);
    EXPECT_EQ(drawn_x(), 1);
}

TEST_F(DrawnPose, ThatIsNotFiniteGetsOneMessageAndIsLeftOutUntilMended) {
    debug.enabled = true;
    const Entity lost = world.spawn(Name{"Lost"}, at(1), Mesh3D{}, Light3D{}, Collider3D{}, Camera3D{});
    for (int i = 0; i < 3; ++i) world.spawn(at(1), Parent{lost}, Mesh3D{});
    world.spawn(at(5), Mesh3D{});
    play();
    world.get<Transform>(lost).position.y = not_a_number;
    play(3);
    EXPECT_THAT(logged, ElementsAre(AllOf(HasSubstr("Lost"), HasSubstr("transform.position"))));
    EXPECT_EQ(meshes().size(), 1U);
    EXPECT_EQ(counts.lights + debug.wireframes, 0U);
    EXPECT_TRUE(near(packet.view.eye, {1, 0, 3}));

    world.get<Transform>(lost).position.y = 0;
    play();
    EXPECT_EQ(meshes().size(), 5U);
    EXPECT_EQ(counts.lights + debug.wireframes, 2U);
}

// Each mesh has its slot as its colour, and is compared with a pose that is worked out from nothing.
TEST_F(DrawnPose, EveryMeshIsRightThroughRandomEdits) {
    std::mt19937 random(11); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto any_place = [&] {
        return Transform{.position = {random() % 9, random() % 9, 0},
                         .rotation = rotation_from_degrees({0, random() % 360, 0})};
    };
    const auto any_mesh = [&](Entity entity) {
        return Mesh3D{.shape = static_cast<Shape3D>(random() % 3),
                      .color = {static_cast<float>(entity.index())},
                      .unlit = random() % 2 == 0};
    };
    float blend = 1;
    const auto expected = [&](Entity entity) {
        Mat4 pose(1);
        for (; entity; entity = world.parent(entity)) {
            if (!world.has<Transform>(entity)) continue;
            Transform local = world.get<const Transform>(entity);
            if (const auto* s = world.try_get<const SteppedPose>(entity); s && s->position == local.position)
                local.position = glm::mix(s->previous_position, s->position, blend);
            pose = local.matrix() * pose;
        }
        return pose;
    };

    const Entity render_sync = world.find_system("RenderSync");
    for (int frame = 0; frame < 600; ++frame) {
        for (int edit = 0; edit < 4; ++edit) {
            const Entity made = random() % 3 == 0 || world.size() < 2 ? world.spawn(any_place()) : Entity();
            if (made) world.add(made, any_mesh(made));
            const std::vector<Entity> all = world.entities();
            const Entity a = all[random() % all.size()], b = all[random() % all.size()];
            switch (random() % 9) {
            case 0: world.despawn(a); break;
            case 1: world.set(a, any_mesh(a)); break;
            case 2: world.remove<Mesh3D>(a); break;
            case 3: world.set(a, any_place()); break;
            case 4: world.remove<Transform>(a); break;
            case 5: world.add(a, SteppedPose{}); break;
            case 6: world.remove<SteppedPose>(a); break;
            case 7: world.set_parent(a, {}); break;
            default:
                if (a < b) world.set_parent(b, a);
            }
        }
        world.enable(render_sync, random() % 8 != 0);
        const std::uint64_t steps = world.time().fixed_steps;
        play(1, random() % 3 == 0 ? 1.0 / 60 : 1.0 / 144);
        if (blend < 1 || world.time().fixed_steps != steps) blend = step_blend(world.time(), {});
        if (!world.enabled(render_sync)) continue;

        std::map<float, Mat4> drawn;
        for (const ModelBatch& batch : packet.models)
            for (const Instance& instance : batch.instances) drawn[instance.color.r] = instance.matrix;
        ASSERT_EQ(meshes().size(), world.query<const Mesh3D>().size());
        for (const auto [entity, mesh] : world.query<Entity, const Mesh3D>())
            for (int column = 0; column < 4; ++column)
                ASSERT_TRUE(near(Vec3(drawn.at(mesh.color.r)[column]), Vec3(expected(entity)[column]), 0.01F)) << frame;
    }
}
