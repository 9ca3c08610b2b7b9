#include "yard.hpp"

#include <orrery/app/input.hpp>
#include <orrery/components/camera_3d.hpp>
#include <orrery/components/debug.hpp>

#include <glm/gtc/quaternion.hpp>

namespace test {
namespace {

struct Course : Yard {
    Course() { app.import(input_movement_system); }

    void enter(float x = 0, float y = 1, float z = 0) {
        player = world.spawn(at(x, y, z), RigidBody3D{}, Collider3D{.shape = Shape3D::Capsule}, Movable{}, Camera3D{});
    }
    /// A slope that rises towards +X from x = 2.
    void ramp(float degrees, float length) {
        const Quat turn = rotation_from_degrees({0, 0, degrees});
        world.spawn(Transform{Vec3(2, 0, 0) + turn * Vec3(length / 2, -0.5F, 0), turn},
                    Collider3D{.half_extents = {length / 2, 0.5F, 5}});
    }
    void press(Key key) { send_input(app, InputEvent::key_down(key)); }
    void release(Key key) { send_input(app, InputEvent::key_up(key)); }
    Vec3 where() const { return position(player); }
    Vec3 front() const { return world.get<const Transform>(player).rotation * Vec3(0, 0, 1); }
    bool grounded() const { return world.get<const Movable>(player).grounded; }
    float highest_in(int frames, double dt = 1.0 / 60) {
        float top = where().y;
        for (int frame = 0; frame < frames; ++frame) {
            play(1, dt);
            top = std::max(top, where().y);
        }
        return top;
    }

    Entity player;
};

struct Character : testing::Test, Course {};

TEST(CharacterRates, WalksAsTheCameraLooksAtAnyFrameRate) {
    for (const int rate : {20, 60, 240}) {
        Course course;
        course.floor();
        course.enter();
        course.world.get<Camera3D>(course.player).yaw = 90;
        course.press(Key::W);
        course.play(rate, 1.0 / rate);
        EXPECT_TRUE(is_near(course.where(), {-5, 1, 0}, 0.02F)) << rate;
        EXPECT_TRUE(is_near(course.front(), {-1, 0, 0}, 1e-3F));
        course.press(Key::D);
        course.play(rate, 1.0 / rate);
        EXPECT_TRUE(is_near(course.where(), {-8.535F, 1, -3.535F}, 0.03F)) << rate;
    }
}

TEST(CharacterHeadroom, EndsWhereACeilingAndTheGroundCloseIn) {
    // The gap is 2 m, the character's height, at x = 5. Either the ceiling comes down or the ground goes up.
    for (const bool rising : {false, true}) {
        for (const float degrees : {4.0F, 8.0F, 15.0F, 30.0F}) {
            Course course;
            course.floor();
            const Quat turn = rotation_from_degrees({0, 0, rising ? 0 : -degrees});
            const float height = 2 + (rising ? 3 * std::tan(glm::radians(degrees)) : 0);
            course.world.spawn(Transform{Vec3(5, height, 0) + turn * Vec3(0, 0.15F, 0), turn},
                               Collider3D{.half_extents = {30, 0.15F, 5}});
            if (rising) course.ramp(degrees, 30);
            course.enter();
            course.press(Key::D);
            course.play(400);
            EXPECT_NEAR(course.where().x, 5, 0.6) << degrees << (rising ? " up" : " down");
        }
    }
}

TEST_F(Character, JumpsOutOfANotchBetweenSteepFaces) {
    for (const float side : {-1.0F, 1.0F}) {
        const Quat turn = rotation_from_degrees({0, 0, 60 * side});
        world.spawn(Transform{turn * Vec3(0, -0.5F, 0), turn}, Collider3D{.half_extents = {5, 0.5F, 5}});
    }
    enter(0, 3);
    play(120);
    EXPECT_TRUE(grounded());
    const float rest = where().y;
    press(Key::Space);
    EXPECT_NEAR(highest_in(60) - rest, 1.2, 0.1);
}

TEST_F(Character, JumpsNoHigherForRunningUpAGentleSlope) {
    floor();
    ramp(16, 30);
    enter();
    press(Key::D);
    play(60);
    const float start = where().y;
    press(Key::Space);
    play();
    release(Key::D);
    EXPECT_NEAR(highest_in(60) - start, 1.2, 0.1);
}

TEST_F(Character, ComesBeforeAGamesSystemsWhateverTheOrderOfImports) {
    App other;
    other.system("Mine", [] {});
    other.import(gameplay).import(input_movement_system);
    std::vector<std::string> names;
    for (const PipelineStep& step : other.world().pipeline()) names.push_back(step.system.name);
    EXPECT_LT(std::ranges::find(names, "InputMovement"), std::ranges::find(names, "Mine"));
    EXPECT_LT(std::ranges::find(names, "InputMovement"), std::ranges::find(names, "Timer"));
}

TEST_F(Character, FollowsTheStickAndThePadsA) {
    floor();
    enter();
    world.resource<Input>().set_dead_zone(0);
    send_input(app, InputEvent::pad_axis(PadAxis::LeftY, 0.5F));
    play(60);
    EXPECT_TRUE(is_near(where(), {0, 1, 2.5F}, 0.02F));
    press(Key::PadA);
    EXPECT_NEAR(highest_in(60), 2.22F, 0.05F);
}

TEST_F(Character, FinishesItsTurnAfterATapAndThenSleeps) {
    floor();
    enter();
    press(Key::W);
    play();
    release(Key::W);
    play(29);
    EXPECT_TRUE(is_near(front(), {0, 0, -1}, 1e-3F));
    play(60);
    EXPECT_FALSE(physics.is_awake(player));
    EXPECT_TRUE(grounded());
    press(Key::Space);
    EXPECT_GT(highest_in(30), 2.1F);
}

TEST_F(Character, JumpsOnceFromTheGroundAndDoesNotBounce) {
    world.spawn(at(0, -0.5F), slab, RigidBody3D{.body_type = BodyType::Static, .restitution = 1});
    enter();
    play();
    press(Key::Space);
    play(20);
    EXPECT_FALSE(grounded());
    release(Key::Space);
    press(Key::Space);
    EXPECT_NEAR(highest_in(30), 2.22F, 0.05F);
    while (!grounded()) play();
    for (int frame = 0; frame < 60; ++frame, play()) ASSERT_NEAR(where().y, 1, 0.021F) << frame;
    ASSERT_EQ(began.size(), 2U);
    EXPECT_GT(began[1].speed, 4.5F);
}

TEST_F(Character, APressInAFrameWithoutAStepIsNeitherLostNorDoubled) {
    floor();
    enter();
    play(5);
    for (int tap = 0; tap < 3; ++tap) {
        press(Key::Space);
        release(Key::Space);
        play(1, 0.001);
    }
    EXPECT_NEAR(highest_in(60), 2.22F, 0.05F);
}

TEST_F(Character, SlidesAlongAWallAndDoesNotClingToIt) {
    floor();
    world.spawn(at(2.5F, 0), Collider3D{.half_extents = {0.5F, 50, 50}},
                RigidBody3D{.body_type = BodyType::Static, .friction = 9});
    enter();
    press(Key::D);
    for (int frame = 0; frame < 30; ++frame, play()) ASSERT_LT(where().x, 1.51F);
    press(Key::Space);
    press(Key::W);
    EXPECT_NEAR(highest_in(70), 2.22F, 0.05F);
    EXPECT_TRUE(is_near(where(), {1.5F, 1, -3.535F * 70 / 60}, 0.05F));
}

TEST(CharacterSlopes, WalksUpAndDownARampOnItsFeetAndStandsStillThere) {
    for (const float degrees : {10.0F, 30.0F, 45.0F}) {
        SCOPED_TRACE(degrees);
        Course course;
        course.floor();
        course.ramp(degrees, 20);
        course.enter();
        course.play(2);
        const auto walk = [&](Key key) {
            course.press(key);
            for (int frame = 0; frame < 72; ++frame, course.play()) ASSERT_TRUE(course.grounded()) << frame;
            course.release(key);
        };
        walk(Key::D);
        const Vec3 stopped = course.where();
        const float radians = glm::radians(degrees);
        EXPECT_NEAR(stopped.x, 6, 0.1F);
        EXPECT_NEAR(stopped.y, (stopped.x - 2) * std::tan(radians) + 0.5F + 0.5F / std::cos(radians), 0.02F);
        EXPECT_LT(course.highest_in(300), stopped.y + 0.01F);
        EXPECT_TRUE(is_near(course.where(), stopped, 0.01F));
        walk(Key::A);
        EXPECT_TRUE(is_near(course.where(), {0, 1, 0}, 0.15F));
    }
}

TEST_F(Character, CannotClimbASteepSlope) {
    floor();
    ramp(60, 20);
    enter();
    press(Key::D);
    EXPECT_LT(highest_in(180), 1.05F);
}

TEST_F(Character, StepsOntoAKerbAndFallsFreelyOffALedge) {
    floor();
    world.spawn(at(7, -0.2F), slab);
    enter();
    play(2);
    press(Key::D);
    EXPECT_LT(highest_in(60), 1.4F);
    EXPECT_NEAR(where().y, 1.3F, 0.02F);
    EXPECT_GT(where().x, 4.5F);
    while (grounded() && where().x < 20) play();
    EXPECT_GT(velocity(player).y, -1);
}

TEST_F(Character, IsNotThrownByTheEdgeThatItJumpsOnto) {
    floor();
    world.spawn(at(7, 0.5F), slab);
    enter();
    press(Key::D);
    play(30);
    press(Key::Space);
    EXPECT_LT(highest_in(80), 2.45F);
    EXPECT_NEAR(where().y, 2, 0.02F);
}

TEST_F(Character, RidesAPlatformThatStartsTurnsBackAndSpins) {
    const Entity platform = world.spawn(at(0, -0.5F), kinematic, slab);
    enter(3);
    play(60);
    for (const Vec3 way : {Vec3(3, 2, 0), Vec3(-3, -4, 1), Vec3(0)}) {
        body(platform).velocity = way;
        for (int frame = 0; frame < 60; ++frame, play()) ASSERT_TRUE(grounded());
        EXPECT_TRUE(is_near(where() - position(platform), {3, 1.5F, 0}, 0.03F));
    }
    body(platform).angular_velocity.y = 1;
    play(300);
    EXPECT_TRUE(is_near(where() - position(platform), transform(platform).rotation * Vec3(3, 1.5F, 0), 0.06F));
}

TEST_F(Character, JumpsOnAMovingPlatformAndLandsWhereItStood) {
    const Entity platform = world.spawn(at(0, -0.5F), kinematic, slab);
    enter();
    play(5);
    body(platform).velocity.x = 4;
    play(5);
    press(Key::Space);
    EXPECT_NEAR(highest_in(90), 2.22F, 0.05F);
    EXPECT_TRUE(is_near(where() - position(platform), {0, 1.5F, 0}, 0.05F));
}

TEST_F(Character, PushesACrateAndStaysUpright) {
    floor();
    const Entity pushed = crate(2, 0.5F, 0);
    body(pushed).mass = 20;
    enter();
    press(Key::D);
    play(60);
    EXPECT_GT(position(pushed).x, 5);
    EXPECT_TRUE(is_near(transform(player).rotation * Vec3(0, 1, 0), {0, 1, 0}, 1e-5F));
}

TEST_F(Character, IsLeftAloneUnderTheFreeCameraAndComesToAStop) {
    floor();
    enter();
    press(Key::D);
    play(30);
    world.resource<Debug>().free_camera = true;
    press(Key::Space);
    EXPECT_LT(highest_in(90), 1.01F);
    EXPECT_TRUE(is_near(velocity(player), Vec3(0), 1e-3F));
}

TEST_F(Character, WithoutADynamicBodyWalksByItsTransformEvenUnderATurnedParent) {
    player = world.spawn(Transform{}, Movable{},
                         Parent{world.spawn(Transform{.rotation = rotation_from_degrees({0, 90, 0})})});
    play();
    press(Key::W);
    play(60);
    EXPECT_TRUE(is_near(world_position(player), {0, 0, -5}, 1e-3F));
    EXPECT_TRUE(is_near(world.get<const WorldTransform>(player).matrix[2], {0, 0, -1}, 1e-3F));
}

} // namespace
} // namespace test
