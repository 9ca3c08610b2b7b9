#include "level.hpp"

namespace test {
namespace {

/// Each is 20 wide and 40 tall.
struct Walkers : testing::TestWithParam<Shape2D>, Level {
    /// With its feet there.
    void enter(float x, float y, CharacterController2D how) {
        hero = world.spawn(at(x, y + 20.5F), driven, Collider2D{GetParam()}, how);
    }
    CharacterController2D& control() { return world.get<CharacterController2D>(hero); }
    /// Less the skin.
    float feet() const { return position(hero).y - 20.5F; }
    float x() const { return position(hero).x; }
    /// It rises to the right from x = 100, and is 2,000 high.
    void ramp(float degrees) {
        const float run = 2000 / std::tan(degrees * pi / 180);
        world.spawn(at(100, 0), Collider2D{Triangle{{0, 0}, {run, 0}, {run, 2000}}});
    }
    /// Plays, and counts the frames in which it was off the ground.
    int frames_aloft(int frames) {
        int aloft = 0;
        for (int frame = 0; frame < frames; ++frame) {
            play();
            aloft += !control().grounded;
        }
        return aloft;
    }

    Entity hero;
};

INSTANTIATE_TEST_SUITE_P(In2D, Walkers, testing::Values(Box{20, 40}, Capsule{10, 10}),
                         [](const auto& shape) { return shape.index == 0 ? "Box" : "Capsule"; });

TEST_P(Walkers, GoByTheirVelocityAloneAndNeverChangeIt) {
    enter(0, 100, {.velocity = {60, 0}});
    play(60);
    EXPECT_TRUE(is_near(position(hero), {60, 120.5F, 0}, 1e-3F));
    const Entity floor = ground();
    block(110, 0, 20, 1000);
    control().velocity = {60, -300};
    play(60);
    EXPECT_TRUE(is_near(position(hero), {89.5F, 20.5F, 0}, 0.02F));
    EXPECT_EQ(control().velocity, Vec2(60, -300));
    EXPECT_EQ(control().moved, Vec2(0));
    EXPECT_EQ(control().ground, floor);
}

TEST_P(Walkers, ReportGroundWallAndCeiling) {
    ground();
    block(-60, 0, 20, 1000);
    block(60, 0, 20, 1000);
    block(0, 110, 1000, 20);
    enter(0, 0, {});
    const auto after = [&](Vec2 velocity) {
        control().velocity = velocity;
        play(30);
        return std::tuple(control().grounded, control().wall, control().ceiling);
    };
    EXPECT_EQ(after({0, 0}), std::tuple(true, 0, false));
    EXPECT_EQ(after({-300, -60}), std::tuple(true, -1, false));
    EXPECT_EQ(after({300, 60}), std::tuple(false, 1, false));
    EXPECT_EQ(after({0, 300}), std::tuple(false, 0, true));
    EXPECT_NEAR(feet(), 59, 0.02);
}

TEST_P(Walkers, AreStoppedByAThinWallAtAnySpeed) {
    world.spawn(at(500, 0), Collider2D{Segment{{0, -100}, {0, 100}}});
    enter(0, 0, {.velocity = {1e6F, 0}});
    play();
    EXPECT_NEAR(x(), 489.5, 0.02);
}

TEST_P(Walkers, ClimbStandOnAndDescendAGentleSlope) {
    ground();
    ramp(45);
    enter(0, 0, {.velocity = {300, -60}});
    EXPECT_EQ(frames_aloft(120), 0);
    EXPECT_NEAR(x(), 600, 0.1);
    EXPECT_NEAR(feet(), 505, 7);
    EXPECT_TRUE(is_near({control().ground_normal, 0}, glm::normalize(Vec3(-1, 1, 0)), 1e-4F));
    control().velocity = {0, -600};
    play(60);
    EXPECT_NEAR(x(), 600, 0.1);
    control().velocity = {-900, 0};
    EXPECT_EQ(frames_aloft(60), 0);
    EXPECT_NEAR(feet(), 0, 0.02);
}

TEST_P(Walkers, CannotClimbASteepSlopeAndSlideDownIt) {
    ground();
    ramp(55);
    enter(0, 0, {.velocity = {300, -60}, .step_height = 14});
    play(120);
    EXPECT_NEAR(feet(), 0, 0.02);
    EXPECT_EQ(control().wall, 1);
    transform(hero).position = {200, 200, 0};
    control().velocity = {0, -300};
    EXPECT_GT(frames_aloft(120), 30);
    EXPECT_NEAR(feet(), 0, 0.02);
}

TEST_P(Walkers, ClimbStairsOfLowStepsAtAnySpeed) {
    ground();
    for (int step = 1; step <= 5; ++step)
        block(1000 + 30.F * static_cast<float>(step), 0, 2000, 28.F * static_cast<float>(step));
    for (const float speed : {20.F, 120.F, 600.F}) {
        enter(0, 0, {.velocity = {speed, -60}, .step_height = 14});
        EXPECT_EQ(frames_aloft(static_cast<int>(240 * 60 / speed)), 0) << speed;
        EXPECT_NEAR(x(), 240, 0.5) << speed;
        EXPECT_NEAR(feet(), 70, 0.02) << speed;
        world.despawn(hero);
    }
}

TEST_P(Walkers, AreStoppedByAStepThatIsTooHighOrHasNoRoom) {
    ground();
    block(100, 0, 100, 30);
    block(-100, 0, 100, 20);
    block(-100, 55, 100, 20);
    enter(0, 0, {.velocity = {120, -60}, .step_height = 14});
    play(60);
    EXPECT_TRUE(is_near(position(hero), {39.5F, 20.5F, 0}, 0.05F));
    control().velocity.x = -120;
    play(120);
    EXPECT_GT(x(), -46);
    EXPECT_EQ(control().wall, -1);
}

TEST_P(Walkers, SnapDownASmallDropAndNotALargeOneNorInAJump) {
    block(0, -50, 200, 100);
    block(200, -56, 200, 100);
    block(400, -90, 200, 100);
    enter(0, 0, {.velocity = {120, 0}});
    EXPECT_EQ(frames_aloft(100), 0);
    EXPECT_NEAR(feet(), -6, 0.02);
    control().velocity.y = 60;
    play();
    EXPECT_FALSE(control().grounded);
    control().velocity.y = -60;
    play(2);
    control().velocity.y = 0;
    play(100);
    EXPECT_FALSE(control().grounded);
    EXPECT_GT(feet(), -12);
}

TEST_P(Walkers, StayOnTheGroundDownStairsAtAnySpeed) {
    for (int step = 0; step < 12; ++step)
        block(30.F * static_cast<float>(step), -50 - 7.F * static_cast<float>(step), 30, 100);
    for (const Vec2 velocity : {Vec2(30, -1), Vec2(120, 0), Vec2(120, -60), Vec2(300, -20)}) {
        enter(0, 0, {.velocity = velocity});
        EXPECT_EQ(frames_aloft(static_cast<int>(60 * 300 / velocity.x)), 0) << velocity.x;
        EXPECT_LT(feet(), -62);
        world.despawn(hero);
    }
}

TEST_P(Walkers, FindTheGroundThatTheyWerePutJustAbove) {
    ground();
    block(300, 5, 500, 10);
    enter(0, 0.5F, {.velocity = {120, 0}, .step_height = 14});
    EXPECT_EQ(frames_aloft(60), 0);
    EXPECT_NEAR(x(), 120, 0.1);
    EXPECT_NEAR(feet(), 10, 0.02);
}

TEST_P(Walkers, DoNotRockTheCrateThatTheyStandOn) {
    ground();
    const Entity load = crate(0, 20);
    enter(0, 40, {.velocity = {0, -300}, .push_mass = 80});
    EXPECT_EQ(frames_aloft(200), 0);
    EXPECT_NEAR(position(load).x, 0, 0.05);
    EXPECT_NEAR(spin(load), 0, 0.01);
}

TEST_P(Walkers, JumpUpThroughAOneWayPlatformStandOnItAndDropThrough) {
    ground();
    collider(block(0, 55, 200, 10)).one_way = true;
    enter(0, 0, {.velocity = {0, 300}});
    play(11);
    control().velocity.y = -300;
    play(30);
    EXPECT_NEAR(feet(), 0, 0.02) << "it had not cleared the top";
    control().velocity.y = 300;
    play(20);
    EXPECT_NEAR(feet(), 100, 0.02);
    control().velocity.y = -300;
    play(30);
    EXPECT_NEAR(feet(), 60, 0.02);
    control().drop_through = true;
    play();
    control().drop_through = false;
    play(30);
    EXPECT_NEAR(feet(), 0, 0.02);
}

TEST_P(Walkers, RidePlatformsEveryWay) {
    for (const bool one_way : {false, true}) {
        const Entity lift = world.spawn(at(0, -10), driven, Collider2D{.shape = Box{100, 20}, .one_way = one_way});
        enter(0, 0, {.velocity = {0, -60}});
        play();
        for (const Vec2 way : {Vec2(200, 0), Vec2(0, 900), Vec2(-100, -900), Vec2(0, 0)}) {
            body(lift).velocity = way;
            EXPECT_EQ(frames_aloft(30), 0);
            EXPECT_TRUE(is_near(position(hero) - position(lift), {0, 30.5F, 0}, 0.05F));
        }
        control().ride_platforms = false;
        body(lift).velocity = {60, 300};
        const float before = x();
        play(30);
        EXPECT_EQ(x(), before);
        EXPECT_NEAR(feet(), position(lift).y + 10, 0.05);
        world.despawn(hero);
        world.despawn(lift);
    }
}

TEST_P(Walkers, RideAPlatformThatIsMovedByItsTransformOnceEvenAsItsChild) {
    const Entity lift = world.spawn(at(0, -10), driven, box(100, 20));
    enter(0, 10, {.velocity = {0, -60}});
    world.add(hero, Parent{lift});
    play(2);
    for (int frame = 0; frame < 60; ++frame) {
        transform(lift).position += Vec3(2, 1, 0);
        play();
    }
    EXPECT_TRUE(is_near(world_position(hero), {120, 80.5F, 0}, 0.05F));
}

TEST_P(Walkers, AreShovedByAMovingWallButNotThroughAFixedOne) {
    ground();
    block(205, 0, 10, 1000);
    world.spawn(at(-50, 50), RigidBody2D{.body_type = BodyType::Kinematic, .velocity = {120, 0}}, box(40, 99));
    enter(0, 0, {.velocity = {0, -60}});
    play(60);
    EXPECT_NEAR(x(), 100.5, 0.05);
    for (int frame = 0; frame < 120; ++frame) {
        play();
        ASSERT_LT(x(), 190);
    }
}

TEST_P(Walkers, PushACrateOnlyWithAPushMass) {
    ground();
    const Entity load = crate(60, 20);
    enter(0, 0, {.velocity = {120, -60}});
    play(60);
    EXPECT_NEAR(position(load).x, 60, 0.01);
    EXPECT_EQ(control().wall, 1);
    control().push_mass = 6;
    play(60);
    EXPECT_NEAR(position(load).x, 172, 8);
    EXPECT_NEAR(angle(load), 0, 0.01);
    body(load).mass = 1000;
    const float before = position(load).x;
    play(60);
    EXPECT_LT(position(load).x - before, 20);
}

TEST_P(Walkers, SetOffSensorsAndObeyFilters) {
    ground();
    const Entity coin = block(50, 20, 10, 10), ghost = block(100, 20, 10, 100), wall = block(200, 20, 10, 100);
    collider(coin).is_sensor = true;
    collider(ghost).collision_membership = 4;
    enter(0, 0, {.velocity = {120, -60}});
    collider(hero).collision_filter = ~4U;
    play(120);
    EXPECT_NEAR(x(), 184.5, 0.02);
    ASSERT_EQ(began.size(), 3U);
    EXPECT_EQ(began[1].other(hero), coin);
    EXPECT_EQ(began[2].other(hero), wall);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_EQ(ended[0].other(hero), coin);
}

TEST_P(Walkers, GetOutOfTheGroundThatTheyWerePutIn) {
    map({std::string(64, '#'), std::string(64, '#'), std::string(64, '#')});
    enter(512, -25, {});
    play(2);
    EXPECT_TRUE(is_near(position(hero), {512, 20.5F, 0}, 0.05F));
}

TEST_P(Walkers, CrossTwoHundredTilesWithoutAHitch) {
    std::string uneven;
    for (int i = 0; i < 70; ++i) uneven += i % 4 ? "## " : " ##";
    for (const bool merged : {true, false}) {
        const float y = merged ? 0 : 5000;
        if (merged) map({std::string(100, '#') + "-----" + std::string(105, '#'), uneven});
        for (int i = 0; !merged && i < 210; ++i) block(8 + 16.F * static_cast<float>(i), y - 8, 16, 16);
        enter(20, y, {.velocity = {187, -400}});
        while (x() < 20 + 200 * 16) {
            play();
            ASSERT_NEAR(control().moved.x, 187, 0.02) << "at " << x();
            ASSERT_NEAR(feet(), y, 0.002) << "at " << x();
            ASSERT_TRUE(control().grounded && control().wall == 0) << "at " << x();
        }
    }
}

TEST_P(Walkers, RunUpATiledSlope) {
    map({"       /######", "      /#######", "     /########", "##############"});
    enter(20, -48, {.velocity = {120, -60}});
    EXPECT_EQ(frames_aloft(80), 0);
    EXPECT_TRUE(is_near(position(hero), {180, 20.5F, 0}, 0.05F));
}

TEST_P(Walkers, SeenFromAboveSlideAlongAnyWall) {
    ramp(70);
    enter(0, 100, {.velocity = {300, 0}, .top_down = true});
    play(120);
    EXPECT_GT(feet(), 230);
    EXPECT_FALSE(control().grounded);
}

TEST_P(Walkers, NeverEndUpInsideALevel) {
    Random random(5);
    map({std::string(40, '#')});
    for (const float side : {0.F, 640.F}) block(side, 200, 20, 400);
    block(320, 400, 640, 20);
    for (int i = 0; i < 25; ++i) {
        const Shape2D shape =
            i % 3 ? Shape2D(Box{random.between(5, 90), random.between(5, 40)}) : Circle{random.between(5, 30)};
        world.spawn(turned(random.between(110, 620), random.between(0, 400), random.between(0, 3)), Collider2D{shape});
    }
    enter(30, 0, {.step_height = 12});
    float travelled = 0;
    for (int frame = 0; frame < 3000; ++frame) {
        if (frame % 15 == 0) control().velocity = {random.between(-700, 800), random.between(-800, 700)};
        play();
        travelled += glm::length(control().moved) / 60;
        ASSERT_THAT(physics.overlaps(GetParam(), 0, position(hero), {hero}), IsEmpty()) << frame;
    }
    EXPECT_GT(travelled, 5000);
}

TEST_P(Walkers, SayWhatKeepsThemFromWalking) {
    enter(0, 0, {.velocity = {NAN, 0}});
    play(3);
    EXPECT_EQ(x(), 0);
    body(hero).body_type = BodyType::Dynamic;
    play(3);
    EXPECT_THAT(logged, ElementsAre(HasSubstr("character_controller.velocity"), HasSubstr("not Kinematic")));
}

} // namespace
} // namespace test
