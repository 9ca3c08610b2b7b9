#include "level.hpp"

#include <orrery/scene/project.hpp>

namespace test {
namespace {

using Bodies2D = LevelTest;

TEST_F(Bodies2D, FallByTheProjectsGravityInPixels) {
    const Entity plain = crate(0, 0), light = crate(100, 0, {.gravity_scale = 0.5F});
    play(60);
    EXPECT_NEAR(velocity(plain).y, -980, 0.1);
    EXPECT_NEAR(position(plain).y, -490, 5);
    EXPECT_NEAR(velocity(light).y, -490, 0.1);

    world.emplace_resource<Project>().settings.physics = {.gravity_x = 2, .gravity_y = 0, .length_unit = 16};
    play(60);
    EXPECT_TRUE(is_near({velocity(plain), 0}, {32, -980, 0}, 0.1F));
    world.resource<Physics2DSettings>().gravity = Vec2(0, 980);
    play(60);
    EXPECT_TRUE(is_near({velocity(plain), 0}, {32, 0, 0}, 0.1F));
}

TEST_F(Bodies2D, EachShapeRestsOnEachShapeThatIsFlat) {
    const std::pair<Shape2D, float> movers[] = {{Box{40, 20}, 10},
                                                {Circle{15}, 15},
                                                {Capsule{10, 8}, 18},
                                                {Segment{{-20, -3}, {20, -3}}, 3},
                                                {Triangle{{0, 20}, {20, -10}, {-20, -10}}, 10},
                                                {ConvexPolygon{{{-30, -10}, {30, -10}, {20, 10}, {-20, 10}}}, 10},
                                                {Polyline{{{-20, 10}, {-15, -7}, {15, -7}, {20, 10}}}, 7}};
    const Shape2D floors[] = {Box{100, 0}, Segment{{-50, 0}, {50, 0}}, Triangle{{-50, 0}, {50, 0}, {0, -40}},
                              Polyline{{{-50, 9}, {-45, 0}, {0, 0}, {45, 0}, {50, 9}}}};
    std::vector<std::pair<Entity, Vec3>> wanted;
    for (const Shape2D& floor : floors)
        for (const auto& [shape, height] : movers) {
            const float x = 200.F * static_cast<float>(wanted.size());
            world.spawn(at(x, 0), Collider2D{floor});
            wanted.emplace_back(world.spawn(at(x, height + 5), RigidBody2D{}, Collider2D{shape}), Vec3(x, height, 0));
        }
    play(120);
    for (const auto& [entity, place] : wanted) EXPECT_TRUE(is_near(position(entity), place, 0.6F));
    EXPECT_EQ(physics.counts().awake, 0U);
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Bodies2D, AShapeFollowsItsOffsetAndScale) {
    ground();
    const RigidBody2D upright{.fixed_rotation = true};
    const auto drop = [&](float x, Vec3 scale, const Collider2D& shape) {
        return world.spawn(Transform{.position = {x, 100, 0}, .scale = scale}, upright, shape);
    };
    const Entity raised = drop(0, {1, 2, 1}, {.shape = Box{20, 20}, .offset = {0, 15}});
    const Entity mirrored = drop(100, {1, -1, 1}, {.shape = Triangle{{-9, 0}, {9, 0}, {0, 30}}});
    const Entity oval = drop(200, {3, 0.5F, 1}, {.shape = Circle{10}});
    play(120);
    EXPECT_NEAR(position(raised).y, -10, 0.5);
    EXPECT_NEAR(position(mirrored).y, 30, 0.5);
    EXPECT_NEAR(position(oval).y, 5, 0.5);
}

TEST_F(Bodies2D, ABallBouncesToItsRestitutionSquared) {
    ground();
    const Entity ball = disc(0, 410, 10);
    collider(ball).restitution = 0.8F;
    while (velocity(ball).y <= 0) play();
    while (velocity(ball).y > 0) play();
    EXPECT_NEAR(position(ball).y - 10, 400 * 0.64, 8);
}

TEST(Slopes2D, ABoxSlidesOnceTheTangentPassesTheFrictionsGeometricMean) {
    const auto slide = [](float slope) {
        Level level;
        level.world.spawn(turned(0, 0, slope), Collider2D{.shape = Box{4000, 20}, .friction = 0.9F});
        const Transform start = turned(-20 * std::sin(slope), 20 * std::cos(slope), slope);
        const Entity plank =
            level.world.spawn(start, RigidBody2D{}, Collider2D{.shape = Box{60, 20}, .friction = 0.4F});
        level.play(120);
        return glm::distance(level.position(plank), start.position);
    };
    const float limit = std::atan(0.6F), degree = pi / 180, steep = limit + 10 * degree;
    EXPECT_LT(slide(limit - degree), 0.5);
    EXPECT_GT(slide(limit + degree), 30);
    EXPECT_NEAR(slide(steep), 980 * (std::sin(steep) - 0.6 * std::cos(steep)) * 2, 8);
}

TEST_F(Bodies2D, AStackOfTwentyStands) {
    ground();
    Entity top;
    for (int i = 0; i < 20; ++i) top = crate(0, 20 + 40.F * static_cast<float>(i));
    play(600);
    EXPECT_TRUE(is_near(position(top), {0, 780, 0}, 8));
    EXPECT_EQ(physics.counts().awake, 0U);
}

TEST_F(Bodies2D, ACrookedStackOfTenStands) {
    ground();
    Random random(1);
    Entity top;
    for (int i = 0; i < 10; ++i) top = crate(random.between(-4, 4), 21 + 42.F * static_cast<float>(i));
    play(600);
    EXPECT_TRUE(is_near(position(top), {0, 380, 0}, 8));
    EXPECT_EQ(physics.counts().awake, 0U);
}

TEST_F(Bodies2D, MassAndInertiaFollowFromTheArea) {
    const RigidBody2D by_density{.mass = 0, .gravity_scale = 0};
    const float disc_mass = pi * 0.25F;
    const std::tuple<Shape2D, float, float> shapes[] = {
        {Box{200, 100}, 2, 2 * (200.F * 200 + 100 * 100) / 12},
        {Circle{50}, disc_mass, disc_mass * 50 * 50 / 2},
        {Triangle{{0, 0}, {300, 0}, {0, 300}}, 4.5F, 4.5F * 300 * 300 / 9},
        {Capsule{50, 50}, 1 + disc_mass, 20'000.F / 12 + disc_mass * (1250 + 2500 + 8 * 2500 / (3 * pi))}};
    for (const auto& [shape, mass, inertia] : shapes) {
        const Entity one = world.spawn(by_density, Collider2D{.shape = shape, .density = 3});
        world.publish(Impulse{.entity = one, .linear = {300 * mass, 0, 0}, .angular = {0, 0, 3 * inertia}});
        play();
        EXPECT_NEAR(velocity(one).x, 100, 0.01);
        EXPECT_NEAR(spin(one), 1, 1e-3);
        world.despawn(one);
    }
}

TEST_F(Bodies2D, AForceActsForAStepAndAnImpulseOffCentreSpins) {
    const Entity pushed = crate(0, 0, {.mass = 2, .gravity_scale = 0}), struck = crate(0, 500, floating);
    const Entity upright = crate(0, 900, {.gravity_scale = 0, .fixed_rotation = true});
    world.publish(Force{.entity = pushed, .linear = {1200, 0, 77}});
    world.publish(Impulse{.entity = struck, .linear = {0, 40, 0}, .point = Vec3(20, 500, 0)});
    world.publish(Impulse{.entity = upright, .linear = {0, 40, 0}, .point = Vec3(20, 900, 0)});
    play(2);
    EXPECT_NEAR(velocity(pushed).x, 10, 1e-3);
    EXPECT_EQ(position(pushed).z, 0);
    EXPECT_NEAR(spin(struck), 3, 1e-3);
    EXPECT_EQ(angle(upright), 0);
}

TEST_F(Bodies2D, DampingDecaysAtItsRate) {
    const Entity one = crate(
        0, 0,
        {.gravity_scale = 0, .linear_damping = 1, .angular_damping = 2, .velocity = {100, 0}, .angular_velocity = 10});
    play(60);
    EXPECT_NEAR(velocity(one).x, 100 / std::numbers::e, 0.5);
    EXPECT_NEAR(spin(one), 10 * std::exp(-2), 0.05);
}

TEST_F(Bodies2D, OnlyASweptShotIsStoppedByAThinWall) {
    block(521, 0, 2, 1000);
    const Entity plain = disc(0, 0, 3, {.gravity_scale = 0, .velocity = {12'000, 0}});
    const Entity swept = disc(0, 100, 3, {.gravity_scale = 0, .ccd = true, .velocity = {12'000, 0}});
    const Entity square = crate(0, 200, {.gravity_scale = 0, .ccd = true, .velocity = {12'000, 0}});
    play(30);
    EXPECT_GT(position(plain).x, 1000);
    EXPECT_NEAR(position(swept).x, 517, 1);
    EXPECT_NEAR(position(square).x, 500, 1);
    EXPECT_EQ(began.size(), 2U);
}

TEST_F(Bodies2D, NoFallTakesOneThroughALine) {
    world.spawn(Transform{}, Collider2D{Polyline{{{-100, 0}, {1000, 0}, {4000, 0}}}});
    std::vector<Entity> fallen;
    for (const Shape2D& shape : {Shape2D(Box{60, 6}), Shape2D(Circle{3})})
        for (int i = 1; i <= 15; ++i)
            fallen.push_back(world.spawn(at(100.F * static_cast<float>(fallen.size()), 170.F * static_cast<float>(i)),
                                         RigidBody2D{}, Collider2D{shape}));
    play(200);
    for (const Entity one : fallen) EXPECT_NEAR(position(one).y, 3, 0.3);
}

TEST_F(Bodies2D, ALineThatFallsFlatLandsWhereItFell) {
    ground();
    const Collider2D cup{Polyline{{{-20, 20}, {-20, 0}, {20, 0}, {20, 20}}}};
    const Entity one = world.spawn(at(0, 100), RigidBody2D{}, cup);
    play(120);
    EXPECT_TRUE(is_near(position(one), {0, 0, 0}, 1));
}

TEST_F(Bodies2D, OneSlidesOverCollidersThatAreFlushWithoutCatching) {
    Collider2D ice = box(32, 32);
    ice.friction = 0;
    for (int i = -1; i < 80; ++i) world.spawn(at(32.F * static_cast<float>(i), -16), ice);
    for (const Shape2D& shape : {Shape2D(Box{40, 40}), Shape2D(Circle{20}), Shape2D(Capsule{10, 10})})
        for (const float speed : {20.F, 300.F, 2300.F})
            for (const float sunk : {0.F, 0.25F}) {
                const Entity one =
                    world.spawn(at(0, 20 - sunk), RigidBody2D{.velocity = {speed, 0}}, Collider2D{shape});
                play(60);
                EXPECT_NEAR(position(one).x, speed, 0.5) << shape.index() << ' ' << sunk;
                EXPECT_NEAR(angle(one), 0, 0.01);
                world.despawn(one);
            }
}

TEST_F(Bodies2D, ABallFallsOffALedgeAndSleepsInACrack) {
    block(-100, -50, 200, 100);
    block(-302, -50, 200, 100);
    const Entity over = disc(1, 20, 20), cracked = disc(-201, 20, 20);
    play(180);
    EXPECT_LT(position(over).y, -100);
    EXPECT_NEAR(position(cracked).y, 20, 0.7);
    EXPECT_FALSE(physics.is_awake(cracked));
}

TEST_F(Bodies2D, BodiesSpawnedInEachOtherComeApartInThePlane) {
    const Shape2D shapes[] = {Box{40, 40}, Circle{20}, Capsule{30, 20}};
    std::vector<std::pair<Entity, Entity>> pairs;
    for (const Shape2D& a : shapes)
        for (const Shape2D& b : shapes) {
            const float x = 1000.F * static_cast<float>(pairs.size());
            pairs.emplace_back(world.spawn(at(x, 0), floating, Collider2D{a}),
                               world.spawn(turned(x, 0, pi / 2), floating, Collider2D{b}));
        }
    play(60);
    for (const auto [a, b] : pairs) EXPECT_GT(glm::distance(position(a), position(b)), 39);
}

TEST_F(Bodies2D, DepthAndAFlipAreKept) {
    ground();
    const Quat flip = glm::angleAxis(pi, Vec3(0, 1, 0));
    const Entity one = world.spawn(Transform{{0, 100, 7}, flip}, RigidBody2D{}, box(40, 20));
    play(120);
    EXPECT_TRUE(is_near(position(one), {0, 10, 7}, 0.5F));
    EXPECT_EQ(position(one).z, 7);
    EXPECT_NEAR(std::abs(glm::dot(transform(one).rotation, flip)), 1, 1e-4);
}

TEST_F(Bodies2D, DoNotTouchThoseOf3D) {
    floor();
    const Entity flat = crate(0, 30);
    block(0, 200, 1000, 10);
    const Entity solid = ball(0, 210);
    play(120);
    EXPECT_LT(position(flat).y, -1000);
    EXPECT_LT(position(solid).y, 193);
    EXPECT_THAT(began, IsEmpty());
}

TEST_F(Bodies2D, AKinematicBodyCarriesByItsVelocityOrItsTransform) {
    const Entity belt =
        world.spawn(at(0, 0), RigidBody2D{.body_type = BodyType::Kinematic, .velocity = {60, 30}}, box(200, 20));
    const Entity lift = world.spawn(at(1000, 0), driven, box(200, 20));
    const Entity first = crate(0, 30), second = crate(1000, 30);
    for (int frame = 0; frame < 120; ++frame) {
        transform(lift).position += Vec3(1, 0.5F, 0);
        play();
    }
    EXPECT_TRUE(is_near(position(belt), {120, 60, 0}, 0.01F));
    EXPECT_TRUE(is_near(position(first), {117, 90, 0}, 3));
    EXPECT_TRUE(is_near(position(second), {1117, 90, 0}, 3));
}

TEST_F(Bodies2D, AOneWayPlatformLetsABodyUpAndThenHoldsIt) {
    collider(block(0, 0, 1000, 10)).one_way = true;
    const Entity thrown = crate(0, -100, {.velocity = {0, 700}}), dropped = crate(100, 900);
    const Entity short_of_it = crate(200, -100, {.velocity = {0, 470}});
    play(180);
    EXPECT_NEAR(position(thrown).y, 25, 0.5);
    EXPECT_NEAR(position(dropped).y, 25, 0.5);
    EXPECT_LT(position(short_of_it).y, -100);
}

TEST_F(Bodies2D, OneThatMayNotSleepStaysAwake) {
    ground();
    const Entity sleepy = crate(0, 20), wakeful = crate(100, 20, {.can_sleep = false});
    play(120);
    EXPECT_FALSE(physics.is_awake(sleepy));
    EXPECT_TRUE(physics.is_awake(wakeful));
}

TEST_F(Bodies2D, OneUnderAScaledParentKeepsItsLocalPlace) {
    const Entity parent = world.spawn(Transform{.scale = {1.1F, 1.5F, 1}});
    const Entity child = world.spawn(at(-100, 100), Parent{parent}, floating, box(10, 10));
    play(60);
    EXPECT_EQ(position(child), Vec3(-100, 100, 0));
    EXPECT_TRUE(is_near(world_position(child), {-110, 150, 0}, 1e-4F));
    EXPECT_THAT(physics.overlaps(Circle{0}, 0, {-110, 157}), ElementsAre(child));
}

TEST_F(Bodies2D, OneThatIsTeleportedIsNeverBetweenItsPlaces) {
    const Entity one = crate(0, 0);
    play(3);
    transform(one).position.x = 100;
    play();
    EXPECT_EQ(world.get<const SteppedPose>(one).previous_position.x, 100);
    EXPECT_EQ(position(one).x, 100);
}

TEST_F(Bodies2D, AFlawedValueIsNamedOnceAndLeftOutUntilMended) {
    const auto spawn = [&](const char* name, RigidBody2D how, const Shape2D& shape) {
        return world.spawn(Name{name}, Transform{}, how, Collider2D{shape});
    };
    const Entity dented = spawn("Dented", {}, ConvexPolygon{{{0, 0}, {10, 0}, {2, 2}, {0, 10}}});
    spawn("Thin", {}, Triangle{{0, 0}, {1, 1}, {2, 2}});
    spawn("Small", {}, Circle{-1});
    spawn("Light", {.mass = -1}, Box{});
    spawn("Lost", {.velocity = {NAN, 0}}, Box{});
    play(5);
    using testing::AllOf;
    EXPECT_THAT(logged,
                ElementsAre(AllOf(HasSubstr("Dented"), HasSubstr("collider.shape.ConvexPolygon.vertices"),
                                  HasSubstr("concave")),
                            AllOf(HasSubstr("Thin"), HasSubstr("collider.shape.Triangle"), HasSubstr("degenerate")),
                            AllOf(HasSubstr("Small"), HasSubstr("collider.shape.Circle.radius")),
                            AllOf(HasSubstr("Light"), HasSubstr("rigid_body.mass")),
                            AllOf(HasSubstr("Lost"), HasSubstr("rigid_body.velocity"))));
    EXPECT_EQ(physics.counts().bodies, 0U);
    collider(dented).shape = Box{};
    play(5);
    EXPECT_LT(position(dented).y, 0);
}

} // namespace
} // namespace test
