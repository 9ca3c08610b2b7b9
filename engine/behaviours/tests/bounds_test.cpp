#include "stage.hpp"

#include <random>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct Bounds : Stage, testing::Test {};

TEST_F(Bounds, ABounceTurnsTheRestOfTheStepAndDampsOnlyAcrossTheSide) {
    entity = world.spawn(Transform{}, Velocity{30, 4}, BounceArea{-10, -10, 10, 10, 0.5});
    run(1, 1);
    EXPECT_THAT(at(), is_at(0, 4));
    EXPECT_THAT(velocity(), is_at(-15, 4));
}

TEST_F(Bounds, OneLongFrameBouncesAsManyShortOnesDo) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the test must repeat
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    Stage short_frames;
    std::vector<Entity> all;
    for (int i = 0; i < 100; ++i) {
        const Velocity speed{between(-300, 300), between(-300, 300)};
        const BounceArea area{between(-9, -1), between(-9, -1), between(1, 9), between(1, 9),
                              std::min(between(0, 1.3F), 1.F)};
        all.push_back(world.spawn(Transform{}, speed, area));
        ASSERT_EQ(short_frames.world.spawn(Transform{}, speed, area), all.back());
    }
    run(1, 1);
    short_frames.run(64, 1.0 / 64);
    for (const Entity each : all) {
        entity = short_frames.entity = each;
        EXPECT_THAT(at(), is_at(short_frames.at().x, short_frames.at().y));
        EXPECT_THAT(velocity(), is_at(short_frames.velocity().x, short_frames.velocity().y));
    }
}

TEST_F(Bounds, ABounceOfAnySizeEndsInside) {
    for (const float damping : {0.F, 1e-30F, 0.999F, 1.F}) {
        entity = world.spawn(Transform{}, Velocity{3e38F, -1e20F}, BounceArea{-1e-20F, -1, 1e-20F, 1, damping});
        run(2, 1e6);
        EXPECT_LE(std::abs(at().x), 1e-20F) << damping;
        EXPECT_LE(std::abs(at().y), 1) << damping;
        EXPECT_TRUE(std::isfinite(velocity().x) && std::isfinite(velocity().y)) << damping;
    }
}

TEST_F(Bounds, ADampedFallComesToRestAndAnUndampedOneKeepsItsHeight) {
    const Entity lively = world.spawn(Transform{}, Velocity{.gravity = 600}, BounceArea{-1, -300, 1, 300, 1});
    entity = world.spawn(Transform{}, Velocity{.gravity = 600}, BounceArea{-1, -300, 1, 300, 0.85F});
    run(1200);
    float highest = -300;
    for (int frame = 0; frame < 150; ++frame) {
        run(1);
        ASSERT_EQ(at().y, -300);
        ASSERT_EQ(velocity().y, 0);
        highest = std::max(highest, world.get<const Transform>(lively).position.y);
    }
    EXPECT_NEAR(highest, 0, 15);
}

TEST_F(Bounds, WhatStartsOutsideAndHeadsInKeepsItsVelocity) {
    entity = world.spawn(Transform{.position = {500, 0, 0}}, Velocity{-1}, BounceArea{-10, -10, 10, 10, 0.5});
    run(1, 1);
    EXPECT_THAT(at(), is_at(10, 0));
    EXPECT_THAT(velocity(), is_at(-1, 0));
}

TEST_F(Bounds, AnAxisOfNoLengthPinsABounceAndAClampButNotAWrap) {
    const auto after_a_second = [&](auto box) {
        entity = world.spawn(Transform{}, Velocity{3, 7}, box);
        run(1, 1);
        return at();
    };
    EXPECT_THAT(after_a_second(BounceArea{-10, 2, 10, 2}), is_at(3, 2));
    EXPECT_THAT(after_a_second(ClampBounds{{-10, 2}, {10, 2}}), is_at(3, 2));
    EXPECT_THAT(after_a_second(WrapBounds{{-10, 2}, {10, 2}}), is_at(3, 7));
}

TEST_F(Bounds, AWrapKeepsTheRemainderOfAnyNumberOfLaps) {
    add(R"("transform": {}, "velocity": {"x": 1003, "y": -27}, "wrap_bounds": {"min": [-10, -5], "max": [10, 5]})");
    run(1, 1);
    EXPECT_THAT(at(), is_at(3, 3));
    EXPECT_THAT(velocity(), is_at(1003, -27));
}

TEST_F(Bounds, AWrapHitsNothingOnTheWayBack) {
    entity = world.spawn(Transform{}, CollisionShape{}, Defense{}, Health{});
    world.spawn(Transform{.position = {95, 0, 0}}, Velocity{10}, CollisionShape{}, Attack{30},
                WrapBounds{{-100, -100}, {100, 100}});
    run(9, 1);
    EXPECT_EQ(the<Health>().current, 100);
    run(2, 1);
    EXPECT_EQ(the<Health>().current, 70);
}

TEST_F(Bounds, AClampTakesOnlyTheVelocityThatPointsIntoTheSide) {
    add(R"("transform": {"position": [0, 90]}, "velocity": {"x": -50, "y": -1},
           "clamp_bounds": {"min": [-10, -10], "max": [10, 10], "zero_velocity_on_hit": true})");
    run(1, 1);
    EXPECT_THAT(at(), is_at(-10, 10));
    EXPECT_THAT(velocity(), is_at(0, -1));
}

TEST_F(Bounds, AClampHoldsWhatAGamesOwnSystemMovesInThatFrame) {
    app.system("Push", [](Transform& transform) { transform.position.x += 99; });
    entity = world.spawn(Transform{}, Velocity{5}, ClampBounds{{-10, -10}, {10, 10}});
    run(1);
    EXPECT_THAT(at(), is_at(10, 0));
    EXPECT_THAT(velocity(), is_at(5, 0));
}

TEST_F(Bounds, AnEntityGoesInTheFrameThatTakesItPastTheMargin) {
    add(R"("transform": {}, "velocity": {"y": -8},
           "despawn_out_of_bounds": {"min": [-10, -10], "max": [10, 10], "margin": 6})");
    run(2, 1);
    EXPECT_TRUE(world.alive(entity));
    run(1, 0.01);
    EXPECT_FALSE(world.alive(entity));
}

TEST_F(Bounds, AShotStillHitsOnItsWayOut) {
    entity = world.spawn(Transform{.position = {5, 0, 0}}, CollisionShape{}, Defense{}, Health{});
    world.spawn(Transform{}, Velocity{900}, CollisionShape{}, Attack{30}, DespawnOutOfBounds{{-10, -10}, {10, 10}});
    run(1, 1);
    EXPECT_EQ(the<Health>().current, 70);
}

TEST_F(Bounds, ABoxThatIsInsideOutIsAnError) {
    for (const std::string key : {"wrap_bounds", "clamp_bounds", "despawn_out_of_bounds"})
        EXPECT_THAT(try_add('"' + key + R"(": {"min": [0, 2.5], "max": [1, 1]})"),
                    ElementsAre(HasSubstr(key + ": the minimum y, 2.5, is above the maximum, 1")));
    EXPECT_THAT(try_add(R"("bounce_area": {"min_x": 3})"), ElementsAre(HasSubstr("the minimum x, 3")));
}

} // namespace
