#include "battle.hpp"

#include <orrery/reflect/decoder.hpp>

#include <gmock/gmock.h>

using namespace test;

TEST_F(Battle, RequestsFoldInTheirOrderWithinTheBounds) {
    const Entity a = ship(0), b = ship(10), c = world.spawn(Health{500, 50});
    for (const HealthRequest& request :
         {HealthRequest::damage(a, 30), HealthRequest::heal(a, 50), HealthRequest::heal(b, 50),
          HealthRequest::damage(b, 30), HealthRequest::damage(b, -5), HealthRequest::heal(b, NAN),
          HealthRequest::damage(c, 10), HealthRequest::damage(world.spawn(), 1), HealthRequest::respawn(Entity())})
        world.publish(request);
    play();
    EXPECT_THAT((std::vector{health(a), health(b), health(c)}), testing::ElementsAre(100, 70, 40));
}

TEST_F(Battle, ASecondWriterOfHealthIsRefused) {
    try {
        app.system("Poison", [](Health& health) { health.current -= 1; });
        play();
        FAIL();
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::ContainsRegex("Poison.*'Health'"));
    }
}

TEST_F(Battle, TheKillerIsWhoseHitCameWhenHealthRanOut) {
    EventReader<Died> reader(world);
    const Entity victim = ship(0), gunner = world.spawn();
    shot(-30, 6000, 65);
    world.get<Attack>(shot(-20, 6000, 65)).source = gunner;
    shot(-10, 6000, 65);
    app.system("Medic", [=](Publish<HealthRequest> request) { request(HealthRequest::heal(victim, 100)); })
        .after("Hits");
    play(2);
    const std::vector<Died> deaths = drain(reader);
    ASSERT_EQ(deaths.size(), 1U);
    EXPECT_EQ(std::tie(deaths[0].entity, deaths[0].killer), std::tie(victim, gunner));
    EXPECT_FALSE(world.alive(victim));
}

TEST_F(Battle, WhatStartsAtZeroOrDeadWithoutARespawnIsDespawned) {
    world.spawn(Health{0});
    world.spawn(Health{}, Dead{});
    play();
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Battle, ARespawnIsAnnouncedOnceAndOnlyForThoseWithHealth) {
    EventReader<Respawned> returns(world);
    const Entity victim = ship(0);
    for (const Entity entity : {victim, victim, world.spawn()}) world.publish(HealthRequest::respawn(entity));
    play();
    EXPECT_EQ(returns.read().size(), 1U);
}

TEST_F(Battle, TheDeadAreNotHitAndComeBackOnTimeWithoutSweeping) {
    EventReader<Died> deaths(world);
    EventReader<Respawned> returns(world);
    const Entity victim = ship(0);
    world.add(victim, Respawn{0.1F, {100, 0, 0}});
    spikes(50);
    shot(0, 0, 500);
    play();
    const Entity late = shot(0, 0);
    play(5);
    EXPECT_TRUE(world.has<Dead>(victim));
    EXPECT_EQ(health(victim), 0);
    play();
    EXPECT_FALSE(world.has<Dead>(victim));
    EXPECT_EQ(world.get<Transform>(victim).position.x, 100);
    play(3);
    EXPECT_EQ(health(victim), 100);
    EXPECT_TRUE(world.alive(late));
    EXPECT_EQ(deaths.read().size(), 1U);
    EXPECT_EQ(returns.read().size(), 1U);
}

TEST_F(Battle, ComingBackOnTheSameSpikesIsANewTouch) {
    EventReader<Died> deaths(world);
    world.add(world.spawn(CollisionShape{}, Defense{}, Health{1, 1}), Respawn{});
    spikes(0);
    play(6);
    EXPECT_EQ(deaths.read().size(), 3U);
}

TEST_F(Battle, ARequestRespawnsEarlyAndOneCanDieAgainInThatFrame) {
    EventReader<Died> deaths(world);
    const Entity victim = world.spawn(Health{0}, Respawn{100, {7, 0, 0}});
    play();
    world.publish(HealthRequest::respawn(victim));
    world.publish(HealthRequest::damage(victim, INFINITY));
    play();
    EXPECT_EQ(deaths.read().size(), 2U);
    EXPECT_TRUE(world.has<Dead>(victim));
    world.publish(HealthRequest::respawn(victim));
    play();
    EXPECT_FALSE(world.has<Dead>(victim));
    EXPECT_EQ(world.get<Transform>(victim).position.x, 7);
}

TEST(CombatComponents, NegativeAmountsDoNotLoad) {
    const auto problems = [](auto component, const char* field) {
        reflect::Decoder decoder;
        decoder.read(component, reflect::Value::Members{{field, -1}});
        return std::ranges::count(decoder.problems, reflect::Severity::Error, &reflect::Problem::severity);
    };
    EXPECT_EQ(problems(CollisionShape{}, "radius"), 1);
    EXPECT_EQ(problems(Health{}, "current"), 1);
    EXPECT_EQ(problems(Health{}, "max"), 1);
    EXPECT_EQ(problems(Attack{}, "damage"), 1);
    EXPECT_EQ(problems(Defense{}, "armor"), 1);
    EXPECT_EQ(problems(Respawn{}, "delay"), 1);
    EXPECT_EQ(problems(Team{}, "id"), 0);
}
