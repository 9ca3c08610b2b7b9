#include "flat_stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <numbers>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

using Cameras2D = FlatStage;

struct Following : FlatStage {
    CameraFollow2D& follow() { return world.get<CameraFollow2D>(hero); }
    void put(float x, float y = 0) { world.get<Transform>(hero).position = {x, y, 0}; }
    /// Where the view is after a second from the origin, at that frame rate.
    Vec2 after_a_second(const CameraFollow2D& settings, int rate) {
        put(0);
        world.get<Transform>(camera) = {};
        follow() = settings;
        play(1, 0);
        play(rate, 1.0 / rate);
        return view().centre;
    }

    Entity camera = world.spawn(Transform{}, Camera2D{});
    Entity hero = world.spawn(Transform{}, CameraFollow2D{.smoothing = 1});
};

} // namespace

TEST_F(Cameras2D, WithNoneTheOriginIsInTheMiddleAndAUnitIsAPixel) {
    send(InputEvent::resize({300, 200}));
    EXPECT_EQ(view().bounds().min, Vec2(-150, -100));
    EXPECT_EQ(view().to_pixel({10, 10}), Vec2(160, 90));
}

TEST_F(Cameras2D, FitTheirViewportToTheScreenAndZoom) {
    const Entity camera = world.spawn(at(100), Camera2D{.zoom = 2, .viewport_width = 320, .viewport_height = 180});
    play();
    EXPECT_EQ(view().bounds().max, Vec2(180, 45));
    EXPECT_EQ(Vec2(packet.view.eye), Vec2(100, 0));
    send(InputEvent::resize({800, 900}));
    EXPECT_EQ(view().bounds().max, Vec2(180, 90));
    world.get<Camera2D>(camera).zoom = 1;
    world.get<Camera2D>(camera).integer_scale = true;
    play();
    EXPECT_EQ(view().pixels_per_unit, 2);
}

TEST_F(Cameras2D, TheHighestActiveOneDrawsAndAmongEqualsTheFirst) {
    const Entity first = world.spawn(at(1), Camera2D{}), second = world.spawn(at(2), Camera2D{});
    world.spawn(at(3), Camera2D{.is_active = false, .priority = 9});
    world.spawn(at(4), Camera2D{.priority = 9, .target = "map"});
    world.add(first, Unlit{});
    play();
    EXPECT_EQ(view().centre.x, 1);
    world.get<Camera2D>(second).priority = 1;
    play();
    EXPECT_EQ(view().centre.x, 2);
    world.despawn(second);
    world.despawn(first);
    play();
    EXPECT_EQ(view().centre.x, 0);
}

TEST_F(Cameras2D, PixelSizeMovesTheViewByWholeBlocks) {
    world.spawn(at(9, -7), Camera2D{.zoom = 2, .pixel_size = 4});
    play();
    EXPECT_EQ(view().centre, Vec2(8, -8));
    EXPECT_EQ(view().pixel_size, 8);
}

TEST_F(Cameras2D, TargetsAreDrawnByRisingPriorityAndEachCullsForItself) {
    const LoadResult loaded = load(R"({"components": {"sprite": {"texture_id": "map"}}},
        {"components": {"camera": {"target": "mirror", "priority": 1}}},
        {"components": {"transform": {"position": [5000, 0]}, "sprite": {},
                        "camera": {"target": "map", "viewport_width": 64, "viewport_height": 32}}})");
    EXPECT_THAT(loaded.diagnostics, IsEmpty());
    play();
    const std::vector<View2D>& views = packet.flat.views;
    ASSERT_EQ(views.size(), 3);
    EXPECT_EQ(views[0].target + views[1].target, "mapmirror");
    EXPECT_EQ(views[0].size, Vec2(64, 32));
    EXPECT_EQ(views[0].list.order().size(), 1);
    ASSERT_EQ(quads().size(), 1);
    EXPECT_EQ(paint_of(quads()[0]).target, "map");
    EXPECT_EQ(quads()[0].across.x, 64);
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Cameras2D, TheMouseIsInTheWorldOfATurnedAndZoomedCamera) {
    world.spawn(
        Transform{.position = {100, 0, 0}, .rotation = glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3(0, 0, 1))},
        Camera2D{.zoom = 2});
    Vec2 seen{};
    app.system("Aim", [&](Res<const Screen> screen) { seen = screen->mouse; });
    send(InputEvent::mouse_position(640 + 40, 360 - 20));
    EXPECT_TRUE(near(seen, {90, 20}));
    EXPECT_TRUE(near(view().to_pixel(seen), {680, 340}));
}

TEST_F(Cameras2D, BadFieldsAreErrorsInAFileAndOneWarningFromCode) {
    for (const auto& [component, cause] : {std::pair{R"("camera": {"zoom": 0})", "zoom"},
                                           {R"("camera": {"viewport_width": -1})", "viewport_width"},
                                           {R"("camera": {"target": "__white"})", "built-in texture"},
                                           {R"("camera_follow": {"smoothing": 2})", "smoothing"},
                                           {R"("camera_follow": {"bounds": [9, 0, 0, 9]})", "min above its max"}}) {
        const LoadResult loaded = load(std::format(R"({{"components": {{{}}}}})", component));
        ASSERT_FALSE(loaded) << component;
        EXPECT_THAT(loaded.diagnostics[0].text(), HasSubstr(cause));
    }
    world.spawn(at(1), Camera2D{.zoom = not_a_number});
    world.spawn(at(2), Camera2D{});
    play(2);
    EXPECT_EQ(view().centre.x, 2);
    EXPECT_THAT(logged, ElementsAre(HasSubstr("camera.zoom")));
}

TEST_F(Cameras2D, TheFreeCameraPansThePictureAndNotWhatTheGameSees) {
    world.spawn(at(100), Camera2D{.zoom = 2});
    debug.enabled = debug.free_camera = true;
    hold(Key::D, 60);
    EXPECT_TRUE(near(view().centre, {400, 0}, 0.1F));
    EXPECT_EQ(world.resource<Screen>().view.centre, Vec2(100, 0));
    send(InputEvent::scroll(4));
    EXPECT_FLOAT_EQ(view().pixels_per_unit, 4);
    debug.free_camera = false;
    play();
    EXPECT_EQ(view().centre, Vec2(100, 0));
}

TEST_F(Following, SmoothingIsTheShareOfTheGapClosedInASixtiethOfASecond) {
    follow() = {.smoothing = 0.25F, .offset = {0, 40}};
    put(100);
    play();
    EXPECT_TRUE(near(view().centre, {25, 10}));
    play(4, 1.0 / 240);
    EXPECT_TRUE(near(view().centre, {43.75F, 17.5F}));
    EXPECT_TRUE(near(world.get<Transform>(camera).position, Vec3(view().centre, 0)));
    follow().snap();
    play();
    EXPECT_EQ(view().centre, Vec2(100, 40));
}

TEST_F(Following, AMovingEntityIsTrailedAlikeAtAnyFrameRate) {
    world.add(hero, Velocity{300, 0});
    for (const CameraFollow2D& settings : {CameraFollow2D{}, {.dead_zone = {100, 0}}, {.look_ahead = 0.3F}}) {
        const Vec2 at_60 = after_a_second(settings, 60);
        for (const int rate : {20, 144, 1000}) EXPECT_TRUE(near(after_a_second(settings, rate), at_60, 0.2F)) << rate;
    }
    EXPECT_NEAR(after_a_second({}, 60).x, 300 - 45, 0.1);
}

TEST_F(Following, TheViewRestsWhileTheEntityIsInTheDeadZone) {
    follow().dead_zone = {200, 100};
    for (const auto& [to, centre] :
         {std::pair<Vec2, Vec2>{{99, -49}, {0, 0}}, {{130, -60}, {30, -10}}, {{-70, 40}, {30, -10}}}) {
        put(to.x, to.y);
        play();
        EXPECT_EQ(view().centre, centre);
    }
}

TEST_F(Following, LookAheadLeadsByTheSpeedUpToItsLimitAndFallsBack) {
    world.add(hero, Velocity{300, 0});
    EXPECT_NEAR(after_a_second({.smoothing = 1, .look_ahead = 0.2F}, 60).x, 360, 0.2);
    EXPECT_NEAR(after_a_second({.smoothing = 1, .look_ahead = 2}, 60).x, 460, 0.2);
    world.remove<Velocity>(hero);
    play(120);
    EXPECT_NEAR(view().centre.x, 300, 0.2);
}

TEST_F(Following, BoundsHoldAllOfTheViewAndCentreOneThatIsLarger) {
    world.get<Camera2D>(camera).zoom = 2;
    follow().bounds = Vec4(0, 0, 2000, 100);
    put(-500, 900);
    play();
    EXPECT_EQ(view().centre, Vec2(320, 50));
    put(5000);
    play();
    EXPECT_EQ(view().bounds().max.x, 2000);
}

TEST_F(Following, ACameraOnTheEntityOrUnderItTrailsWithoutMovingIt) {
    world.add(hero, Velocity{300, 0});
    const Vec2 apart = after_a_second({}, 60);
    world.set_parent(camera, hero);
    EXPECT_TRUE(near(after_a_second({}, 60), apart, 0.01F));
    world.add(hero, Camera2D{.priority = 1});
    EXPECT_TRUE(near(after_a_second({}, 60), apart, 0.01F));
    EXPECT_NEAR(world.get<Transform>(hero).position.x, 300, 0.01);
}

TEST_F(Following, ABodyStaysStillOnTheScreenBetweenItsSteps) {
    add_stepper();
    world.add(hero, SteppedPose{});
    world.add(hero, Sprite{.anchor = {0, 0}});
    for (int frame = 0; frame < 30; ++frame) {
        play(1, 1.0 / 144);
        EXPECT_TRUE(near(quads().at(0).corner, view().centre)) << frame;
    }
    EXPECT_GT(view().centre.x, 10);
}

TEST_F(Following, ANamedCameraFollowsInPlaceOfTheScreens) {
    follow().camera = world.spawn(Transform{}, Camera2D{.target = "map"});
    put(70);
    play();
    EXPECT_EQ(packet.flat.views.at(0).centre.x, 70);
    EXPECT_EQ(view().centre.x, 0);
    world.despawn(follow().camera);
    play(2);
    EXPECT_THAT(logged, ElementsAre(HasSubstr("has no camera to move")));
}
