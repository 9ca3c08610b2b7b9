#include "fixtures.hpp"

namespace orrery::test {
namespace {

TEST(Entities, AreAliveFromSpawnToDespawn) {
    World world;
    const Entity entity = world.spawn(A{1});
    EXPECT_TRUE(world.alive(entity));
    EXPECT_EQ(world.size(), 1U);
    EXPECT_TRUE(world.despawn(entity));
    EXPECT_FALSE(world.alive(entity));
    EXPECT_FALSE(world.despawn(entity));
    EXPECT_EQ(world.size(), 0U);
}

TEST(Entities, ThatWereNeverMadeAreNotAlive) {
    World world;
    const Entity freed = world.spawn();
    world.despawn(freed);
    for (const Entity entity : {Entity{}, Entity{freed.index(), 1}, Entity{77, 0}, Entity{Entity::pipeline_bit, 0},
                                Entity::from_bits(~std::uint64_t{0})}) {
        EXPECT_FALSE(world.alive(entity));
        EXPECT_EQ(world.try_get<A>(entity), nullptr);
    }
}

TEST(Entities, StayDeadWhenTheirSlotIsReused70000Times) {
    World world;
    const Entity first = world.spawn(A{});
    world.despawn(first);
    for (int i = 0; i < 70'000; ++i) {
        const Entity next = world.spawn(A{});
        ASSERT_EQ(next.index(), first.index());
        ASSERT_FALSE(world.alive(first));
        world.despawn(next);
    }
}

TEST(Entities, RetireASlotWhoseGenerationsAreUsedUp) {
    World world;
    const Entity first = world.spawn(A{});
    Entity last = first;
    Entity next = first;
    while (next.index() == first.index()) {
        world.despawn(last = next);
        next = world.spawn(A{});
    }
    EXPECT_EQ(last.generation(), 524'286U);
    EXPECT_EQ(world.size(), 1U);
    for (const std::uint32_t generation : {0U, 524'286U, 524'287U, 524'288U})
        EXPECT_FALSE(world.alive({first.index(), generation}));
    EXPECT_EQ(world.try_get<A>({next.index(), 524'288}), nullptr);
}

TEST(Entities, KeepTheirIdsWhenASystemOrAPhaseIsAdded) {
    World plain;
    World busy;
    busy.system("Extra", [] {}).phase(busy.phase("Later", OnUpdate));
    EXPECT_EQ(plain.spawn(A{}), busy.spawn(A{}));
    EXPECT_EQ(plain.structure_hash(), busy.structure_hash());
}

TEST(Entities, InABatchGetTheIdsOfSingleSpawns) {
    World one_by_one;
    World batched;
    for (World* world : {&one_by_one, &batched}) {
        const Entity a = world->spawn();
        world->spawn();
        const Entity c = world->spawn();
        world->despawn(a);
        world->despawn(c);
    }
    std::vector<Entity> expected(1000);
    for (Entity& entity : expected) entity = one_by_one.spawn(A{7}, Tag{});
    EXPECT_THAT(batched.spawn_batch(1000, A{7}, Tag{}), ::testing::ElementsAreArray(expected));
    EXPECT_EQ(batched.get<A>(expected.back()).value, 7);
    EXPECT_EQ(batched.structure_hash(), one_by_one.structure_hash());
    EXPECT_THAT(batched.spawn_batch(0, B{}), IsEmpty());
}

TEST(Entities, InABatchMayHaveAnyCopyableComponent) {
    World world;
    const Entity root = world.spawn();
    const Batch made = world.spawn_batch(3, Name{"Twin"}, Sparse{4}, Parent{root});
    EXPECT_THAT(world.children(root), ::testing::ResultOf([](Children c) { return std::vector(c.begin(), c.end()); },
                                                          ElementsAre(made[0], made[1], made[2])));
    EXPECT_EQ(world.get<Sparse>(made[2]).value, 4);
}

TEST(Entities, OfABatchAreStillKnownAfterLaterChanges) {
    World world;
    world.despawn(world.spawn());
    const Batch plain = world.spawn_batch(3, A{1});
    const Batch named = world.spawn_batch(3, Name{"red"});
    world.despawn(plain[1]);
    world.spawn_batch(10'000, A{2});
    world.spawn_batch(3, Name{"blue"});
    EXPECT_THAT(plain, ElementsAre(Entity(1, 1), Entity(2, 0), Entity(3, 0)));
    EXPECT_EQ(world.name(named[0]), "red");
}

TEST(Entities, InAnImpossibleBatchAreRefused) {
    World world;
    world.spawn(A{});
    for (const std::size_t count : {std::size_t{1} << 31, ~std::size_t{0}})
        EXPECT_THAT(error_of([&] { world.spawn_batch(count, A{}); }), HasSubstr("134,217,728"));
    EXPECT_EQ(world.size(), 1U);
}

TEST(Names, FindTheLowestSlotAndFollowEveryChange) {
    World world;
    const Entity first = world.spawn(Name{"Crate"});
    const Entity second = world.spawn(Name{"Crate"}, A{});
    EXPECT_EQ(world.find("Crate"), first);
    world.set(first, Name{"Barrel"});
    EXPECT_EQ(world.find("Crate"), second);
    EXPECT_EQ(world.find("Barrel"), first);
    world.remove<Name>(first);
    world.despawn(second);
    EXPECT_FALSE(world.find("Crate"));
    EXPECT_FALSE(world.find("Barrel"));
    EXPECT_EQ(world.name(first), "");
}

TEST(Names, OfTheGameAndOfSystemsDoNotCollide) {
    World world;
    const Entity system = world.system("Timer", [] {});
    EXPECT_FALSE(world.find("Timer"));
    const Entity clock = world.spawn(Name{"Timer"});
    EXPECT_EQ(world.find("Timer"), clock);
    EXPECT_EQ(world.find_system("Timer"), system);
}

TEST(StructureHash, SeesEachKindOfChange) {
    World world;
    std::vector<std::uint64_t> hashes;
    const auto expect_new = [&] {
        EXPECT_THAT(hashes, ::testing::Not(::testing::Contains(world.structure_hash()))) << "step " << hashes.size();
        hashes.push_back(world.structure_hash());
    };
    expect_new();
    const Entity root = world.spawn();
    const Entity first = world.spawn(Parent{root});
    world.spawn(Parent{root});
    expect_new();
    world.set_parent(first, {});
    world.set_parent(first, root); // now the younger sibling
    expect_new();
    world.despawn(world.spawn()); // only the ids to come
    expect_new();
    world.add<SparseTag>(root);
    expect_new();
    world.set(root, Name{"a"});
    expect_new();
    world.set(root, Name{"b"});
    expect_new();
    world.set_seed(1);
    expect_new();
    world.progress();
    expect_new();
}

TEST(StructureHash, IgnoresTheOrderOfRegisteringAndWhatIsEnabled) {
    World one;
    World other;
    other.component<B>();
    other.disable(other.system("Idle", [] {}));
    for (World* world : {&one, &other}) {
        world->spawn(A{}, B{});
        world->progress();
    }
    EXPECT_EQ(one.structure_hash(), other.structure_hash());
}

} // namespace
} // namespace orrery::test
