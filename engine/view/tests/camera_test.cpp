#include "stage.hpp"

#include <orrery/reflect.hpp>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct Cameras : Stage {
    Entity eye = world.spawn(Name{"Eye"}, at(1, 2, 3), Camera3D{});

    Camera3D camera() const { return std::as_const(world).get<Camera3D>(eye); }
};

template <class T>
std::string refusal(reflect::Value::Members members) {
    T loaded;
    reflect::Decoder decoder;
    decoder.read(loaded, std::move(members));
    return decoder.failed() ? decoder.problems[0].message : "";
}

} // namespace

TEST_F(Cameras, OrbitByTheKeysWithinThePitchLimit) {
    play();
    EXPECT_TRUE(near(packet.view.eye, {1, 2, 6}));
    hold(Key::E, 60);
    EXPECT_TRUE(near(packet.view.eye, {4, 2, 3}));
    EXPECT_TRUE(near(packet.view.forward, {-1, 0, 0}));
    hold(Key::Q, 60);
    hold(Key::R, 20);
    EXPECT_TRUE(near(packet.view.eye, {1, 3.5, 3 + 2.598}));
    hold(Key::R, 200);
    EXPECT_EQ(camera().pitch, 89);
    hold(Key::F, 200);
    EXPECT_EQ(camera().pitch, -89);
}

TEST_F(Cameras, ZoomWithinTheirLimitsAndOnlyInThirdPerson) {
    send(InputEvent::scroll(-1));
    EXPECT_EQ(camera().distance, 5);
    send(InputEvent::scroll(50));
    EXPECT_TRUE(near(packet.view.eye, {1, 2, 4}));
    send(InputEvent::scroll(-50));
    EXPECT_EQ(camera().distance, 20);

    hold(Key::Tab, 10);
    send(InputEvent::scroll(1));
    EXPECT_EQ(camera().distance, 20);
    EXPECT_TRUE(near(packet.view.eye, {1, 2.8, 3}));
    EXPECT_TRUE(near(packet.view.forward, {0, 0, -1}));
}

TEST_F(Cameras, KeepADistanceThatWasSetBeyondTheZoomLimit) {
    world.get<Camera3D>(eye).distance = 50;
    send(InputEvent::scroll(-1));
    EXPECT_TRUE(near(packet.view.eye, {1, 2, 53}));
    send(InputEvent::scroll(1));
    EXPECT_EQ(camera().distance, 48);
}

TEST_F(Cameras, FollowTheMouseOnlyUnderTheLock) {
    send(InputEvent::mouse_move(100, 100));
    EXPECT_EQ(camera().yaw, 0);
    hold(Key::Escape, 2);
    EXPECT_TRUE(debug.cursor_locked);
    send(InputEvent::mouse_move(100, 200));
    EXPECT_FLOAT_EQ(camera().yaw, -15);
    EXPECT_FLOAT_EQ(camera().pitch, 30);
}

TEST_F(Cameras, TurnByTheRightStickEvenWhilePaused) {
    world.resource<TimeSettings>().paused = true;
    send_input(app, InputEvent::pad_axis(PadAxis::RightX, 1));
    play(30);
    EXPECT_NEAR(camera().yaw, -45, 1e-3);
    send_input(app, InputEvent::pad_axis(PadAxis::RightX, 0));
    send_input(app, InputEvent::pad_axis(PadAxis::RightY, 1));
    play(20);
    EXPECT_NEAR(camera().pitch, 30, 1e-3);
}

TEST_F(Cameras, AtRestAreNotReportedChanged) {
    TrackedSet<const Camera3D> cameras(world);
    cameras.apply();
    play(3);
    cameras.apply();
    EXPECT_TRUE(cameras.changed().empty());
}

TEST_F(Cameras, TheHighestPriorityIsActiveAndThenTheFirst) {
    const Entity other = world.spawn(at(10), Camera3D{.fov = 70});
    world.add(eye, Mesh3D{});
    hold(Key::Tab);
    EXPECT_TRUE(near(packet.view.eye, {1, 2.8, 3}));
    world.get<Camera3D>(other).priority = 1;
    play();
    EXPECT_TRUE(near(packet.view.eye, {10, 0, 3}));
    EXPECT_EQ(packet.view.fov, 70);
}

TEST_F(Cameras, WithNoneTheViewStaysAndTheCursorCanOnlyBeFreed) {
    hold(Key::Escape);
    world.despawn(eye);
    for (int presses = 0; presses < 2; ++presses) {
        play();
        hold(Key::Escape);
        EXPECT_FALSE(debug.cursor_locked);
    }
    EXPECT_TRUE(near(packet.view.eye, {1, 2, 6}));
}

TEST_F(Cameras, OneThatIsNotFiniteIsPassedOverWithOneMessage) {
    world.spawn(at(10), Camera3D{});
    world.get<Camera3D>(eye).yaw = not_a_number;
    play(3);
    EXPECT_TRUE(near(packet.view.eye, {10, 0, 3}));
    EXPECT_THAT(logged, ElementsAre(AllOf(HasSubstr("Eye"), HasSubstr("camera_3d.yaw"))));
}

TEST_F(Cameras, AGamesOwnViewIsMadeFitToDraw) {
    disable("CameraFollow");
    world.resource<Viewpoint>() = {.eye = {0, 9, 0}, .forward = {0, -5, 0}, .fov = 0};
    play();
    EXPECT_TRUE(near(packet.view.forward, {0, -0.99985, -0.01745}));
    EXPECT_EQ(packet.view.fov, 1);
    world.resource<Viewpoint>().eye.x = not_a_number;
    play();
    EXPECT_TRUE(near(packet.view.eye, {0, 9, 0}));
}

TEST_F(Cameras, TheFreeOneTakesOverOnlyInDebugAndGivesBack) {
    world.get<Camera3D>(eye).yaw = 90;
    hold(Key::Digit0);
    EXPECT_FALSE(debug.free_camera);

    hold(Key::F3);
    hold(Key::Digit0);
    EXPECT_TRUE(near(packet.view.eye, {4, 2, 3}));
    EXPECT_TRUE(near(packet.view.forward, {-1, 0, 0}));
    hold(Key::W, 60);
    hold(Key::E, 12);
    hold(Key::D, 24);
    EXPECT_TRUE(near(packet.view.eye, {-1, 3, 1}));
    EXPECT_EQ(camera().yaw, 90);

    hold(Key::Digit1);
    EXPECT_FALSE(debug.free_camera);
    EXPECT_TRUE(near(packet.view.eye, {4, 2, 3}));
}

TEST_F(Cameras, TheFreeOneHasSettingsAndIsNoFasterOnADiagonal) {
    debug.enabled = true;
    world.resource<FreeCamera>() = {.speed = 10, .mouse_sensitivity = 1};
    play();
    hold(Key::Digit0);
    send_input(app, InputEvent::key_down(Key::S));
    hold(Key::Q, 60);
    EXPECT_TRUE(near(packet.view.eye, {1, 2 - 7.071, 6 + 7.071}));
    hold(Key::Escape);
    send(InputEvent::mouse_move(90, 0));
    EXPECT_TRUE(near(packet.view.forward, {1, 0, 0}));
}

TEST_F(Cameras, TheFreeOneEndsWithDebugAndRestoresAViewThatHasNoCamera) {
    world.despawn(eye);
    debug.enabled = true;
    hold(Key::Digit0);
    hold(Key::W, 12);
    EXPECT_TRUE(near(packet.view.eye, {0, 0, 2}));
    hold(Key::F3);
    EXPECT_FALSE(debug.free_camera);
    play();
    EXPECT_TRUE(near(packet.view.eye, {0, 0, 3}));
}

TEST(VisualFields, ModesAndLightTypesAreWrittenInLowerCase) {
    EXPECT_EQ(reflect::Encoder().write(Camera3D{})["mode"], reflect::Value("third_person"));
    EXPECT_EQ(reflect::Encoder().write(Light3D{})["type"], reflect::Value("directional"));
    EXPECT_EQ(refusal<Camera3D>({{"mode", "First_Person"}}), "");
}

TEST(VisualFields, ThatContradictEachOtherOrLeaveTheirRangeAreRefused) {
    const reflect::Value zero = reflect::Value::List{0, 0, 0};
    EXPECT_EQ(refusal<Camera3D>({{"min_distance", 30}}), "min_distance (30) is above max_distance (20)");
    EXPECT_EQ(refusal<Camera3D>({{"min_distance", 30}, {"max_distance", 30}}), "");
    EXPECT_THAT(refusal<Camera3D>({{"fov", 180}}), HasSubstr("179"));
    EXPECT_THAT(refusal<Light3D>({{"direction", zero}}), HasSubstr("direction is zero"));
    EXPECT_EQ(refusal<Light3D>({{"direction", zero}, {"type", "point"}}), "");
    EXPECT_NE(refusal<Light3D>({{"intensity", -1}}), "");
    EXPECT_NE(refusal<Mesh3D>({{"metallic", 2}}), "");
}
