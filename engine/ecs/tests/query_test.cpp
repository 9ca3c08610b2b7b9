#include "fixtures.hpp"

namespace orrery::test {
namespace {

template <class... Filters>
std::vector<int> values_of(World& world) {
    std::vector<int> values;
    for (const A& a : world.query<const A, Filters...>()) values.push_back(a.value);
    return values;
}

TEST(Query, ChoosesByRequiredExcludedAndAnyOfTerms) {
    World world;
    world.spawn(A{1});
    world.spawn(A{2}, B{});
    world.spawn(A{3}, C{}, Sparse{});
    world.spawn(A{4}, B{}, C{});
    world.spawn(B{});
    EXPECT_THAT(values_of<>(world), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT((values_of<With<B, C>>(world)), ElementsAre(4));
    EXPECT_THAT((values_of<Without<B, C>>(world)), ElementsAre(1));
    EXPECT_THAT((values_of<AnyOf<B, C>>(world)), ElementsAre(2, 3, 4));
    EXPECT_THAT((values_of<AnyOf<B, Sparse>, AnyOf<C, Tag>>(world)), ElementsAre(3, 4));
    EXPECT_THAT(values_of<Without<Sparse>>(world), ElementsAre(1, 2, 4));
}

TEST(Query, GivesNullForAnOptionalComponentThatIsAbsent) {
    World world;
    world.spawn(A{1}, B{10});
    world.spawn(A{2}, Sparse{20}, Tag{});
    std::vector<std::string> rows;
    for (auto [a, b, sparse, tag] : world.query<const A, const B*, const Sparse*, const Tag*>())
        rows.push_back(std::to_string(a.value + (b ? b->value : 0) + (sparse ? sparse->value : 0)) + (tag ? "t" : ""));
    EXPECT_THAT(rows, ElementsAre("11", "22t"));
}

TEST(Query, WritesStraightIntoTheColumn) {
    World world;
    const Entity entity = world.spawn(A{1}, B{2}, Sparse{3});
    for (auto [a, b] : world.query<A, const B>()) a.value += b.value;
    world.query<Sparse, const A>().each([](Sparse& sparse, const A& a) { sparse.value *= a.value; });
    world.query<B>().get(entity).value = 5;
    EXPECT_EQ(world.get<Sparse>(entity).value, 9);
    EXPECT_EQ(world.get<B>(entity).value, 5);
}

TEST(Query, StaysCurrentAsTablesAppearAndGrow) {
    World world;
    const auto query = world.query<const A, Without<C>>();
    EXPECT_TRUE(query.empty());
    const Entity entity = world.spawn(A{1}, B{});
    world.spawn_batch(1000, A{}, B{});
    EXPECT_EQ(query.size(), 1001U);
    EXPECT_EQ(query.get(entity).value, 1);
    world.add<C>(entity);
    EXPECT_FALSE(query.contains(entity));
    EXPECT_THAT(error_of([&] { query.get(entity); }), HasSubstr("does not match entity 1"));
}

TEST(Query, GoesByTableAndRowHoweverFewHaveASparseComponent) {
    for (const int step : {2, 100}) {
        World world;
        std::vector<Entity> entities(1000);
        for (int i = 0; i < 1000; ++i) entities[i] = i < 500 ? world.spawn(A{i}) : world.spawn(A{i}, B{});
        std::vector<int> expected;
        for (int i = 0; i < 1000; i += step) expected.push_back(i);
        for (auto i = expected.rbegin(); i != expected.rend(); ++i) world.add<SparseTag>(entities[*i]);
        EXPECT_EQ(values_of<With<SparseTag>>(world), expected);
    }
}

TEST(Query, SeesSystemsOnlyWhenItAsksForThem) {
    World world;
    const Entity system = world.system("Idle", [] {});
    world.add(system, A{1});
    world.add(system, Sparse{2});
    EXPECT_TRUE(world.query<Entity>().empty());
    EXPECT_TRUE(world.query<const Sparse>().empty());
    EXPECT_THAT((world.query<const A, const Sparse, With<IsSystem>>().entities()), ElementsAre(system));
    EXPECT_EQ(world.query<With<IsPhase>>().size(), 11U);
}

TEST(QueryLoop, HoldsStructuralChangesUntilTheOutermostEnds) {
    World world;
    world.spawn_batch(3, A{1});
    for (auto [entity, a] : world.query<Entity, const A>()) {
        for (const Entity other : world.query<Entity>()) world.add<B>(other);
        const Entity child = world.spawn(A{2});
        world.add(child, C{a.value});
        world.despawn(entity);
        EXPECT_TRUE(world.alive(entity));
        EXPECT_FALSE(world.alive(child));
        EXPECT_FALSE(world.has<B>(entity));
    }
    EXPECT_THAT((values_of<With<C>, Without<B>>(world)), ElementsAre(2, 2, 2));
    EXPECT_EQ(world.size(), 3U);
}

TEST(QueryLoop, AppliesThemAfterABreakOrAnException) {
    World world;
    world.spawn_batch(2, A{});
    for (const Entity entity : world.query<Entity>()) {
        world.add<B>(entity);
        break;
    }
    EXPECT_EQ(world.query<With<B>>().size(), 1U);
    const auto throwing = [&](Entity entity) {
        world.add<C>(entity);
        world.set_parent(entity, entity); // an error too, which must not end the program
        throw std::logic_error("stop");
    };
    EXPECT_THROW(world.query<Entity>().each(throwing), std::logic_error);
    EXPECT_EQ(world.query<With<C>>().size(), 1U);
}

TEST(QueryLoop, ReportsABadChangeAtItsEnd) {
    World world;
    world.spawn(A{});
    const auto loop = [&] {
        for (const Entity entity : world.query<Entity>()) world.set_parent(entity, entity);
    };
    EXPECT_THAT(error_of(loop), HasSubstr("own ancestor"));
    EXPECT_TRUE(world.alive(world.spawn()));
}

TEST(BulkChanges, HandAnEmptyTableTheColumnsThemselves) {
    World world;
    const Entity entity = world.spawn_batch(1000, A{4})[500];
    const A* const before = &world.get<A>(entity);
    world.add_all(world.query<With<A>>(), B{5});
    EXPECT_EQ(&world.get<A>(entity), before);
    EXPECT_EQ(world.get<B>(entity).value, 5);
    world.spawn(A{6});
    EXPECT_EQ(world.query<With<B>>().size(), 1000U);
}

TEST(BulkChanges, WaitInsideALoop) {
    World world;
    world.spawn(A{});
    world.spawn(B{});
    world.query<const A>().each([&](const A&) {
        world.add_all<C>(world.query<With<A>>());
        world.remove_all<A>(world.query<With<A>>());
        world.despawn_all(world.query<With<B>>());
        EXPECT_EQ(world.size(), 2U);
    });
    EXPECT_EQ((world.query<With<C>, Without<A>>().size()), 1U);
    EXPECT_EQ(world.size(), 1U);
}

TEST(DynamicQuery, MatchesAsATypedOneDoes) {
    World world;
    const Entity with_b = world.spawn(A{}, B{});
    const Entity with_sparse = world.spawn(A{}, Sparse{});
    world.spawn(A{}, B{}, C{});
    world.spawn(A{});
    const DynamicTerm terms[] = {{world.component<B>(), Presence::AnyOf},
                                 {world.component<Sparse>(), Presence::AnyOf},
                                 {world.component<C>(), Presence::Excluded}};
    EXPECT_THAT(DynamicQuery(world, terms).entities(), ElementsAre(with_b, with_sparse));

    const DynamicTerm renaming[] = {{world.component<Name>(), Presence::Required, Access::Write}};
    EXPECT_THAT(error_of([&] { DynamicQuery(world, renaming).size(); }), HasSubstr("immutable"));
}

} // namespace
} // namespace orrery::test
