#include "level.hpp"

namespace test {
namespace {

using Contacts2D = LevelTest;
using Queries2D = LevelTest;

TEST_F(Contacts2D, LandingSleepingAndWakingIsOneBeginningAndNoEnd) {
    const Entity floor = ground(), one = crate(30, 120);
    play(120);
    ASSERT_FALSE(physics.is_awake(one));
    body(one).velocity.x = 50;
    play(120);
    ASSERT_EQ(began.size(), 1U);
    EXPECT_THAT(ended, IsEmpty());
    EXPECT_EQ(began[0].other(floor), one);
    EXPECT_TRUE(is_near(began[0].point, {30, 0, 0}, 4));
    EXPECT_TRUE(is_near(began[0].normal, {0, 1, 0}, 1e-5F));
    EXPECT_NEAR(began[0].speed, std::sqrt(2 * 980 * 100), 12);
}

TEST_F(Contacts2D, ABodyFallsWhenItsFloorIsDespawnedBeforeAsOrAfterItSleeps) {
    for (int wait = 25; wait <= 40; ++wait) {
        const Entity floor = ground(), one = crate(0, 20);
        play(wait);
        if (wait == 25 || wait == 40) {
            ASSERT_EQ(physics.is_awake(one), wait == 25);
        }
        world.despawn(floor);
        play(2);
        EXPECT_LT(velocity(one).y, -30) << wait;
        world.despawn(one);
    }
}

TEST_F(Contacts2D, RemovingAColliderEndsItsTouch) {
    ground();
    const Entity one = crate(0, 20);
    play(10);
    world.remove<Collider2D>(one);
    play(10);
    EXPECT_EQ(began.size(), 1U);
    EXPECT_EQ(ended.size(), 1U);
}

TEST_F(Contacts2D, ATouchOfHalfAStepStillBeginsAndEnds) {
    collider(block(0, 0, 10, 10'000)).is_sensor = true;
    for (int i = 0; i < 16; ++i)
        disc(-100.5F - 2.F * static_cast<float>(i), 20.F * static_cast<float>(i), 4,
             {.gravity_scale = 0, .velocity = {1920, 0}});
    play(20);
    EXPECT_EQ(began.size(), 16U);
    EXPECT_EQ(ended.size(), 16U);
    EXPECT_TRUE(began[0].sensor);
    EXPECT_EQ(physics.counts().contacts, 0U);
}

TEST_F(Contacts2D, EachSidesFilterMustAcceptTheOther) {
    const Entity floor = ground();
    collider(floor).collision_membership = 2;
    collider(floor).collision_filter = 1;
    const Entity accepted = crate(0, 20), refusing = crate(100, 20), refused = crate(200, 20);
    collider(refusing).collision_filter = 1;
    collider(refused).collision_membership = 4;
    play(60);
    EXPECT_NEAR(position(accepted).y, 20, 0.5);
    EXPECT_LT(position(refusing).y, -400);
    EXPECT_LT(position(refused).y, -400);
    collider(floor).collision_filter = 0;
    play(60);
    EXPECT_LT(position(accepted).y, -400);
}

TEST_F(Queries2D, ARayGivesTheNearestHit) {
    const Entity round = world.spawn(at(100, 0), Collider2D{Circle{10}});
    const Entity diamond = world.spawn(turned(9000, 0, pi / 4), box(20, 20));
    play();
    const Hit2D hit = physics.cast_ray({{0, 6}, {5, 0}}).value();
    EXPECT_EQ(hit.entity, round);
    EXPECT_NEAR(hit.distance, 92, 1e-4);
    EXPECT_TRUE(is_near({hit.point, 0}, {92, 6, 0}, 1e-4F));
    EXPECT_TRUE(is_near({hit.normal, 0}, {-0.8F, 0.6F, 0}, 1e-5F));
    const Hit2D behind = physics.cast_ray({{0, 6}, {1, 0}}, {.ignore = round}).value();
    EXPECT_EQ(behind.entity, diamond);
    EXPECT_NEAR(behind.distance, 9006 - std::sqrt(200), 1e-2);
    EXPECT_FALSE(physics.cast_ray({{0, 6}, {1, 0}, 91}));
    EXPECT_FALSE(physics.cast_ray({{0, 20}, {1, 0}}));
    EXPECT_EQ(physics.cast_ray({{100, 0}, {1, 0}}).value().distance, 0);
}

TEST_F(Queries2D, SensorsAndGroupsAreChosenByTheFilter) {
    const Entity mist = block(100, 0, 10, 10), glass = block(200, 0, 10, 10), wall = block(300, 0, 10, 10);
    collider(mist).is_sensor = true;
    collider(glass).collision_membership = 2;
    play();
    EXPECT_EQ(physics.cast_ray({}).value().entity, glass);
    EXPECT_EQ(physics.cast_ray({}, {.hits_sensors = true}).value().entity, mist);
    EXPECT_EQ(physics.cast_ray({}, {.groups = 1}).value().entity, wall);
    EXPECT_THAT(physics.overlaps(Box{250, 2}, 0, {200, 0}), ElementsAre(glass, wall));
    EXPECT_THAT(physics.overlaps(Box{250, 2}, pi / 2, {200, 0}), ElementsAre(glass));
}

TEST_F(Queries2D, AShapeStopsWhereItFirstTouches) {
    const Entity floor = ground();
    play();
    const Ray2D down{{0, 100}, {0, -1}};
    EXPECT_NEAR(physics.cast_shape(Capsule{20, 5}, 0, down).value().distance, 75, 1e-4);
    EXPECT_NEAR(physics.cast_shape(Capsule{20, 5}, pi / 2, down).value().distance, 95, 1e-4);
    const Hit2D hit = physics.cast_shape(Box{20, 20}, pi / 4, down).value();
    EXPECT_EQ(hit.entity, floor);
    EXPECT_NEAR(hit.distance, 100 - std::sqrt(200), 1e-4);
    EXPECT_TRUE(is_near({hit.point, 0}, {0, 0, 0}, 1e-4F));
    EXPECT_FALSE(physics.cast_shape(Circle{5}, 0, {{0, 5}, {1, 0}}));
}

TEST_F(Queries2D, NonsenseFindsNothing) {
    ground();
    play();
    EXPECT_FALSE(physics.cast_ray({{0, 1}, {0, 0}}));
    EXPECT_FALSE(physics.cast_ray({{NAN, 1}, {0, -1}}));
    EXPECT_FALSE(physics.cast_ray({{0, 1}, {0, -1}, NAN}));
    EXPECT_FALSE(physics.cast_shape(Circle{-1}, 0, {{0, 1}, {0, -1}}));
    EXPECT_THAT(physics.overlaps(Box{}, NAN, {0, 0}), IsEmpty());
    EXPECT_TRUE(physics.cast_ray({{0, 1}, {0, -1}, INFINITY}));
}

TEST_F(Queries2D, AnyCastEndsJustWhereOverlapBegins) {
    Random random(3);
    const auto any_shape = [&]() -> Shape2D {
        const float a = random.between(2, 40), b = random.between(2, 40);
        const Shape2D all[] = {Box{a, b},
                               Circle{a},
                               Capsule{a, b},
                               Segment{{-a, 0}, {b, a}},
                               Triangle{{-a, 0}, {b, 0}, {0, a}},
                               Polyline{{{-a, 0}, {0, b}, {a, -b}}}};
        return all[random.below(6)];
    };
    for (int i = 0; i < 30; ++i)
        world.spawn(turned(random.between(-300, 300), random.between(-300, 300), random.between(0, 7)),
                    Collider2D{any_shape()});
    play();
    int hits = 0;
    for (int i = 0; i < 500; ++i) {
        const Shape2D shape = any_shape();
        const float turn = random.between(0, 7), from = random.between(0, 7);
        const Vec2 start = 600.F * Vec2(std::cos(from), std::sin(from));
        const Vec2 way = glm::normalize(Vec2(random.between(-300, 300), random.between(-300, 300)) - start);
        const auto hit = physics.cast_shape(shape, turn, {start, way, 1200});
        const float free = hit ? hit->distance - 0.01F : 1200;
        for (const float share : {0.3F, 0.5F, 0.7F, 0.9F, 1.F})
            ASSERT_THAT(physics.overlaps(shape, turn, start + way * free * share), IsEmpty()) << i;
        if (!hit) continue;
        ++hits;
        const Vec2 pressed = start + way * hit->distance - hit->normal * 0.01F;
        ASSERT_THAT(physics.overlaps(shape, turn, pressed), testing::Contains(hit->entity)) << i;
        ASSERT_THAT(physics.overlaps(Circle{0.01F}, 0, hit->point), testing::Contains(hit->entity)) << i;
    }
    EXPECT_GT(hits, 400);
}

} // namespace
} // namespace test
