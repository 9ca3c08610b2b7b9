#include "battle.hpp"

#include <gmock/gmock.h>

using namespace test;
using testing::ElementsAre;

TEST_F(Battle, AHitDealsDamageLessArmorAndSaysWhere) {
    EventReader<Hit> reader(world);
    const Entity target = ship(0), bullet = shot(-10, 6000), dud = shot(10, -6000, 2);
    play();
    const std::vector<Hit> hits = drain(reader);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(std::tie(hits[0].attacker, hits[0].defender, hits[0].source), std::tie(bullet, target, bullet));
    EXPECT_EQ(hits[0].damage, 25);
    EXPECT_FLOAT_EQ(hits[0].position.x, -3);
    EXPECT_EQ(hits[1].damage, 0);
    EXPECT_EQ(health(target), 75);
    EXPECT_FALSE(world.alive(bullet) || world.alive(dud));
}

TEST_F(Battle, AShotHitsOnlyTheFirstOnItsPathAndTheLowestIdOnATie) {
    const Entity far = ship(300), left = ship(0, 1), right = ship(0, -1);
    world.add(left, Team{4}); // a later table
    shot(-10, 1e12F);
    play(2);
    EXPECT_THAT((std::vector{health(far), health(left), health(right)}), ElementsAre(100, 75, 100));
}

TEST_F(Battle, BothSidesMoveAtOnce) {
    const Entity crossing = ship(0, -50), early = ship(25, -5), fleeing = ship(-40);
    world.add(crossing, Velocity{.y = 6000});
    world.add(early, Velocity{.y = 6000});
    world.add(fleeing, Velocity{.x = 6000});
    world.get<Attack>(shot(-50, 6000)).despawn_on_hit = false;
    play();
    EXPECT_THAT((std::vector{health(crossing), health(early), health(fleeing)}), ElementsAre(75, 100, 100));
}

TEST_F(Battle, AShotSparesItsTeamItsSourceAndItself) {
    const Entity gunner = ship(0), mate = ship(10), foe = ship(20), bullet = shot(0, 6000);
    world.add(mate, Team{1});
    world.add(foe, Team{2});
    world.add(bullet, Team{1});
    world.add(bullet, Defense{});
    world.get<Attack>(bullet).source = gunner;
    play();
    EXPECT_THAT((std::vector{health(gunner), health(mate), health(foe)}), ElementsAre(100, 100, 75));
}

TEST_F(Battle, ALastingTouchHitsOnceAndANewTouchAgain) {
    const Entity target = ship(0), trap = spikes(0);
    play(5);
    EXPECT_EQ(health(target), 90);
    move(target, 50);
    play(2);
    EXPECT_EQ(health(target), 90);
    move(target, -50);
    play(2);
    EXPECT_EQ(health(target), 80);
    move(target, 3);
    play(5);
    EXPECT_EQ(health(target), 70);
    world.remove<CollisionShape>(trap);
    play();
    world.add(trap, CollisionShape{});
    play(2);
    EXPECT_EQ(health(target), 60);
}

TEST_F(Battle, ATeleportTouchesNothingOnTheWayButWhatFollowsItDoes) {
    spikes(50);
    spikes(150);
    const Entity hull = ship(0), wing = ship(1);
    world.set_parent(wing, hull);
    play();
    teleport(world, hull, {100, 0, 0});
    play();
    EXPECT_THAT((std::vector{health(hull), health(wing)}), ElementsAre(100, 100));
    teleport(world, hull, {120, 0, 0});
    world.add(hull, Velocity{6000});
    play();
    EXPECT_THAT((std::vector{health(hull), health(wing)}), ElementsAre(90, 90));
}

TEST_F(Battle, AChildIsHitWhereItIsInTheWorldInThatFrame) {
    const Entity base = world.spawn(Transform{{100, 0, 0}, rotation_from_degrees({0, 0, 90}), {2, 2, 2}});
    const Entity turret = ship(0, 5);
    world.set_parent(turret, world.spawn(Parent{world.spawn(at(0, 5), Parent{base})}));
    spikes(0);
    spikes(80);
    spikes(70);
    play();
    EXPECT_EQ(health(turret), 90);
    move(base, 90);
    play();
    EXPECT_EQ(health(turret), 80);
}

TEST_F(Battle, AShotIsSweptFromWhereItWasSpawnedInThatFrame) {
    const Entity target = ship(0);
    const auto fire = [](auto... more) {
        return [=](Commands<> commands) { commands.spawn(at(-10), CollisionShape{}, Attack{}, more...); };
    };
    struct Thrown {};
    app.system("Early", fire(Velocity{6000})).phase(PreUpdate);
    app.system("Late", fire(Thrown{}));
    app.system("Throw", [](Transform& transform, With<Thrown>) { transform.position.x += 100; }).phase(FixedUpdate);
    play();
    EXPECT_EQ(health(target), 90);
}

TEST_F(Battle, WhatIsNotFiniteTouchesNothingAndHidesNothing) {
    for (int i = 0; i < 40; ++i) ship(i % 2 ? NAN : INFINITY);
    const Entity target = ship(3e38F), lost = shot(NAN, 0);
    shot(3e38F, 0);
    play();
    EXPECT_EQ(health(target), 75);
    EXPECT_TRUE(world.alive(lost));
}

TEST_F(Battle, ContactsBeginAndEndOnceEach) {
    std::string log;
    const Subscription a = world.subscribe<ContactBegan>([&](const ContactBegan&) { log += '('; });
    const Subscription b = world.subscribe<ContactEnded>([&](const ContactEnded&) { log += ')'; });
    const Entity gate = world.spawn(at(0), CollisionShape{}, Contacts{}), walker = ship(-10);
    for (const float x : {-10.0F, 10.0F, 1.0F, 0.0F}) {
        move(walker, x);
        play();
    }
    EXPECT_EQ(log, "()(");
    EXPECT_THAT(world.get<Contacts>(gate).touching, ElementsAre(walker));
    world.despawn(walker);
    play(2);
    EXPECT_EQ(log, "()()");
    EXPECT_TRUE(world.get<Contacts>(gate).touching.empty());
}

TEST_F(Battle, WhatStandsStillIsNotReportedAsChanged) {
    const Entity still = ship(0), moving = ship(50), falling = ship(90);
    world.add(still, Velocity{});
    world.add(moving, Velocity{1});
    world.add(falling, Velocity{.gravity = 1});
    play();
    TrackedSet<const Transform, const CollisionShape, const Sweep, const Health> places(world);
    TrackedSet<const Velocity> speeds(world);
    places.apply();
    speeds.apply();
    play();
    places.apply();
    speeds.apply();
    EXPECT_THAT(places.changed().entities(), ElementsAre(moving, falling));
    EXPECT_THAT(speeds.changed().entities(), ElementsAre(falling));
}
