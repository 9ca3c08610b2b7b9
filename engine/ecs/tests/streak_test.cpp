// Commands of one kind are applied together, and must end as they would one by one.
#include "fixtures.hpp"

#include <functional>

namespace orrery::test {
namespace {

struct alignas(64) Wide {
    int value = 0;
    char padding[68] = {};
};
struct Text {
    explicit Text(int number) : text(std::to_string(number)), value(number) {}
    std::string text;
    int value;
};

/// One change, in both forms.
struct Change {
    std::function<void(Commands<>)> queue;
    std::function<void(World&)> make;
};

template <class T>
Change change_of(std::uint32_t kind, Entity entity, int value) {
    const auto if_alive = [entity](auto action) {
        return [=](World& world) {
            if (world.alive(entity)) action(world);
        };
    };
    switch (kind) {
    case 0:
        return {[=](Commands<> c) { c.spawn(A{value}, Tag{}, T(value)); },
                [=](World& w) { w.spawn(A{value}, Tag{}, T(value)); }};
    case 1:
        return {[=](Commands<> c) { c.add(entity, T(value)); }, if_alive([=](World& w) { w.add(entity, T(value)); })};
    case 2:
        return {[=](Commands<> c) { c.set(entity, T(value)); }, if_alive([=](World& w) { w.set(entity, T(value)); })};
    case 3: return {[=](Commands<> c) { c.remove<T>(entity); }, [=](World& w) { w.remove<T>(entity); }};
    default: return {[=](Commands<> c) { c.despawn(entity); }, [=](World& w) { w.despawn(entity); }};
    }
}

/// Streaks of any length over entities in order, at random, repeated and dead.
std::vector<Change> random_changes(Random& random, const std::vector<Entity>& entities) {
    constexpr decltype(&change_of<B>) types[] = {change_of<B>, change_of<Wide>, change_of<Text>, change_of<Counted>,
                                                 change_of<Sparse>};
    std::vector<Change> changes;
    for (int streak = 0; streak < 6; ++streak) {
        const auto make = types[random.below(5)];
        const std::uint32_t kind = entities.size() < 200 ? 0 : random.below(5);
        const bool in_order = random.chance(0.7);
        std::size_t place = random() >> 8;
        for (std::uint32_t left = 1 + random.below(random.chance(0.5) ? 3 : 600); left > 0; --left) {
            place = in_order ? place + random.below(3) : random() >> 8;
            changes.push_back(
                make(kind, kind == 0 ? Entity{} : entities[place % entities.size()], int(random.below(1000))));
        }
    }
    return changes;
}

std::vector<std::uint64_t> state_of(World& world) {
    std::vector<std::uint64_t> state{world.structure_hash(), world.size()};
    for (auto [entity, a, b, wide, text, counted, sparse] :
         world.query<Entity, const A, const B*, const Wide*, const Text*, const Counted*, const Sparse*>()) {
        const auto value = [](const auto* found) { return found ? std::uint64_t(found->value) : 1000; };
        state.insert(state.end(), {entity.bits(), value(&a), value(b), value(wide), value(counted), value(sparse),
                                   text ? std::stoul(text->text) : 1000, value(world.try_get<const A>(entity))});
    }
    return state;
}

TEST(Streaks, EndAsTheSameChangesMadeOneByOne) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        World queued;
        World direct;
        TrackedSet<const Text> queued_texts(queued), direct_texts(direct);
        if (seed % 2 == 0) {
            queued_texts.release();
            direct_texts.release();
        }
        std::vector<Change> changes;
        queued.system("Queue", [&](Commands<> commands) {
            for (const Change& change : changes) change.queue(commands);
        });
        direct.system("Make", [&](World& world) {
            for (const Change& change : changes) change.make(world);
        });

        Random random(seed);
        for (int frame = 0; frame < 12; ++frame) {
            const std::vector<Entity> entities = direct.query<Entity>().entities();
            for (World* world : {&queued, &direct})
                if (seed % 3 == 0 && entities.size() > 50 && !world->parent(entities[20]))
                    world->set_parent(entities[40], entities[20]);
            changes = random_changes(random, entities);
            queued.progress();
            direct.progress();
            ASSERT_EQ(state_of(queued), state_of(direct)) << "seed " << seed << ", frame " << frame;
            ASSERT_EQ(Counted::live, 2 * queued.query<const Counted>().size());
            if (queued_texts.released()) continue;
            queued_texts.apply();
            direct_texts.apply();
            ASSERT_TRUE(std::ranges::equal(queued_texts.removed_entities(), direct_texts.removed_entities()));
            ASSERT_TRUE(std::ranges::equal(queued_texts.changed().entities(), direct_texts.changed().entities()));
        }
    }
}

TEST(Streaks, GiveSpawnsTheIdsThatWereAskedFor) {
    World world;
    std::vector<Entity> asked;
    world.system("Spawn", [&](Commands<> commands) {
        for (int i = 0; i < 1000; ++i)
            if (const Spawned spawned = commands.spawn(A{i}); i % 3 == 0) asked.push_back(spawned);
    });
    world.progress();
    EXPECT_EQ(world.size(), 1000U);
    for (std::size_t i = 0; i < asked.size(); ++i) EXPECT_EQ(world.get<A>(asked[i]).value, 3 * i);
}

} // namespace
} // namespace orrery::test
