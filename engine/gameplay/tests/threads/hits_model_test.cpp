// Random battles, against a model that tries every pair with the textbook formula.
#include "battle.hpp"

#include <cmath>
#include <set>

using namespace test;

namespace {

using Pair = std::pair<Entity, Entity>;

struct Ball {
    Entity entity;
    Vec3 from, to;
    float radius;
    int team; // 0 for none
    bool attacks, despawns, defends, senses;
};

struct Meeting {
    bool happens, lasts;
    long double time;
};

Meeting meet(const Ball& a, const Ball& b) {
    long double dd = 0, dv = 0, vv = 0, ee = 0;
    for (int i = 0; i < 3; ++i) {
        const long double d = static_cast<long double>(a.from[i]) - b.from[i];
        const long double e = static_cast<long double>(a.to[i]) - b.to[i];
        dd += d * d, dv += d * (e - d), vv += (e - d) * (e - d), ee += e * e;
    }
    const long double reach = static_cast<long double>(a.radius) + b.radius, rr = reach * reach;
    if (dd <= rr) return {true, ee <= rr, 0};
    const long double discriminant = dv * dv - vv * (dd - rr);
    if (vv == 0 || discriminant < 0) return {false, false, 0};
    const long double time = (-dv - std::sqrt(discriminant)) / vv;
    return {time >= 0 && time <= 1, ee <= rr, time};
}

struct Model {
    /// The pairs that begin to touch, for hits or for contacts.
    std::multiset<Pair> step(const std::vector<Ball>& balls, bool hits) {
        std::multiset<Pair> begun;
        std::set<Pair> lasting;
        for (const Ball& a : balls) {
            if (hits ? !a.attacks : !a.senses) continue;
            std::pair<long double, Entity> first{2, Entity()};
            for (const Ball& b : balls) {
                if (&a == &b || (hits && (!b.defends || (a.team != 0 && a.team == b.team)))) continue;
                const Meeting meeting = meet(a, b);
                if (!meeting.happens) continue;
                if (meeting.lasts) lasting.emplace(a.entity, b.entity);
                if (hits && a.despawns)
                    first = std::min(first, {meeting.time, b.entity});
                else if (meeting.time > 0 || !touching.contains({a.entity, b.entity}))
                    begun.emplace(a.entity, b.entity);
            }
            if (first.second) begun.emplace(a.entity, first.second);
        }
        touching = std::move(lasting);
        return begun;
    }

    std::set<Pair> touching;
};

/// Plays one battle, checking each frame, and returns its hash.
std::uint64_t fight(std::uint64_t seed, unsigned threads) {
    App app;
    World& world = app.import(gameplay).world();
    world.set_threads(threads);
    world.set_grain(0);
    EventReader<Hit> hit_reader(world);
    EventReader<ContactBegan> contact_reader(world);

    Random random(seed);
    const float unit = std::array{1.0F, 0x1p-60F, 0x1p100F}[seed % 3];
    const auto any_size = [&](float low, float high) { return unit * std::exp2(random.between(low, high)); };
    const auto within = [&](float size) {
        return size * Vec3{random.between(-1, 1), random.between(-1, 1), seed % 2 ? random.between(-1, 1) : 0};
    };
    const std::array centres{Vec3(0), within(unit * 300), within(unit * 1e4F)};

    std::vector<Ball> balls;
    Model hits, contacts;
    std::size_t total = 0;
    for (int frame = 0; frame < 5; ++frame) {
        while (balls.size() < 700) {
            const Vec3 place = centres[random.below(3)] + (random.chance(0.1) ? Vec3(0) : within(any_size(0, 10)));
            const float radius = random.chance(0.3) ? unit : any_size(-4, random.chance(0.02) ? 10 : 2);
            const Entity entity = world.spawn(Transform{}, CollisionShape{radius});
            teleport(world, entity, place);
            const Ball& ball =
                balls.emplace_back(entity, place, place, radius, static_cast<int>(random.below(3)), random.chance(0.5),
                                   random.chance(0.7), random.chance(0.5), random.chance(0.05));
            if (ball.team != 0) world.add(entity, Team{ball.team});
            if (ball.attacks) world.add(entity, Attack{1, ball.despawns});
            if (ball.defends) world.add(entity, Defense{});
            if (ball.senses) world.add(entity, Contacts{});
        }
        for (Ball& ball : balls) {
            ball.from = ball.to;
            if (random.chance(0.05)) teleport(world, ball.entity, ball.from += within(any_size(0, 8)));
            ball.to = ball.from + (random.chance(0.4) ? Vec3(0) : within(any_size(-2, 13)));
            world.get<Transform>(ball.entity).position = ball.to;
        }
        world.progress();

        std::multiset<Pair> seen;
        for (const Hit& hit : hit_reader.read()) seen.emplace(hit.attacker, hit.defender);
        EXPECT_TRUE(seen == hits.step(balls, true)) << "hits of seed " << seed << ", frame " << frame;
        total += seen.size();
        seen.clear();
        for (const ContactBegan& contact : contact_reader.read()) seen.emplace(contact.entity, contact.other);
        EXPECT_TRUE(seen == contacts.step(balls, false)) << "contacts of seed " << seed << ", frame " << frame;
        std::erase_if(balls, [&](const Ball& ball) { return !world.alive(ball.entity); });
    }
    EXPECT_GT(total, 500U);
    return app.hash();
}

} // namespace

TEST(HitsModel, RandomBattlesMatchTryingEveryPairOnAnyThreads) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) EXPECT_EQ(fight(seed, 1), fight(seed, 8)) << seed;
}

TEST_F(Battle, ACrowdInOnePlaceIsHitByItsLowestEnemyId) {
    constexpr std::size_t count = 20'000;
    const Transform place = at(0);
    world.spawn_batch(count, place, CollisionShape{}, Defense{}, Team{1});
    const Entity first = world.spawn(place, CollisionShape{}, Defense{}, Team{2}, Health{1e6, 1e6});
    world.spawn_batch(count, place, CollisionShape{}, Defense{}, Team{2});
    world.spawn_batch(count, at(-10, -10), Velocity{1200, 1200}, CollisionShape{}, Attack{1}, Team{1});
    play();
    EXPECT_EQ(health(first), 1e6 - count);
}
