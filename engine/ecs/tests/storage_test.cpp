#include "fixtures.hpp"

#include <array>
#include <memory>
#include <mutex>
#include <numeric>

struct Name {
    int letters;
};
struct Time {
    int hour;
};

namespace orrery::test {
namespace {

template <class T>
class EitherStorage : public ::testing::Test {};
using Storages = ::testing::Types<A, Sparse>;
TYPED_TEST_SUITE(EitherStorage, Storages);

TYPED_TEST(EitherStorage, AddKeepsAValueAndSetReplacesIt) {
    using T = TypeParam;
    World world;
    const Entity entity = world.spawn(B{9});
    world.add(entity, T{1});
    world.add(entity, T{2});
    EXPECT_EQ(world.get<T>(entity).value, 1);
    world.set(entity, T{3});
    EXPECT_EQ(world.get<T>(entity).value, 3);
    EXPECT_TRUE(world.remove<T>(entity));
    EXPECT_FALSE(world.remove<T>(entity));
    EXPECT_FALSE(world.has<T>(entity));
    EXPECT_EQ(world.get<B>(entity).value, 9);
}

TYPED_TEST(EitherStorage, ANewEntityInAnOldSlotHasNothing) {
    World world;
    world.despawn(world.spawn(TypeParam{1}));
    EXPECT_FALSE(world.has<TypeParam>(world.spawn()));
}

TYPED_TEST(EitherStorage, AValueMayBeCopiedFromTheColumnThatItGrows) {
    World world;
    const Entity first = world.spawn(TypeParam{42});
    for (int i = 0; i < 100; ++i) ASSERT_EQ(world.get<TypeParam>(world.spawn(world.get<TypeParam>(first))).value, 42);
}

TEST(Storage, ErrorsNameTheEntityAndTheComponent) {
    World world;
    world.component<A>("armour");
    const Entity crate = world.spawn(Name{"Crate"});
    EXPECT_EQ(error_of([&] { world.get<A>(crate); }), "'Crate' (entity 1) has no armour");
    world.despawn(crate);
    EXPECT_EQ(error_of([&] { world.get<A>(crate); }), "cannot get armour of entity 1: it is not alive");
    EXPECT_EQ(error_of([&] { world.add<A>(crate); }), "cannot give armour to entity 1: it is not alive");
}

TEST(Storage, ASparseComponentComesAndGoesWithoutMovingItsEntity) {
    World world;
    const Entity entity = world.spawn(A{});
    const A* const before = &world.get<A>(entity);
    world.add<SparseTag>(entity);
    EXPECT_EQ(&world.get<A>(entity), before);
}

template <Storage where>
struct alignas(256) Aligned {
    static constexpr Storage storage = where;
    int value;
};

TEST(Storage, KeepsOverAlignedComponentsAlignedThroughGrowthMovesAndCommands) {
    using InTable = Aligned<Storage::Table>;
    using InSet = Aligned<Storage::Sparse>;
    World world;
    for (int i = 0; i < 3000; ++i) {
        const Entity entity = world.spawn(InTable{i}, InSet{i}, A{i});
        if (i % 3 == 0) world.add<B>(entity);
    }
    world.system("More", [](Commands<> commands) { commands.spawn(InTable{-1}, InSet{-1}, A{-1}); });
    world.progress();
    world.add_all(world.query<With<A>>(), C{});

    EXPECT_EQ(world.query<const InTable>().size(), 3001U);
    for (auto [in_table, in_set, a] : world.query<const InTable, const InSet, const A>()) {
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(&in_table) % 256, 0U);
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(&in_set) % 256, 0U);
        ASSERT_EQ(in_table.value, a.value);
        ASSERT_EQ(in_set.value, a.value);
    }
}

TEST(Storage, DestroysEachMoveOnlyValueOnce) {
    {
        World world;
        std::vector<Entity> entities(100);
        for (int i = 0; i < 100; ++i) entities[i] = world.spawn(Counted(i), SparseCounted(i));
        for (int i = 0; i < 100; i += 2) world.add<A>(entities[i]);
        for (int i = 0; i < 100; i += 5) world.despawn(entities[i]);
        world.set(entities[1], Counted(-1));
        world.add(entities[2], Counted(-2));
        world.remove<SparseCounted>(entities[3]);
        EXPECT_EQ(Counted::live, 80);
        EXPECT_EQ(SparseCounted::live, 79);
        EXPECT_EQ(world.get<Counted>(entities[1]).value, -1);
        EXPECT_EQ(world.get<Counted>(entities[2]).value, 2);
        world.remove_all<Counted>(world.query<With<A>>());
        EXPECT_EQ(Counted::live, 40);
    }
    EXPECT_EQ(Counted::live, 0);
    EXPECT_EQ(SparseCounted::live, 0);
}

TEST(Storage, KeepsShortStringsThrough10000SpawnsAndATableMove) {
    struct Label {
        std::string text;
    };
    World world;
    std::vector<Entity> entities(10'000);
    for (int i = 0; i < 10'000; ++i) entities[i] = world.spawn(Label{std::to_string(i)});
    for (int i = 0; i < 10'000; i += 2) world.add<A>(entities[i]);
    world.add_all<A>(world.query<const Label>());
    for (int i = 0; i < 10'000; ++i) ASSERT_EQ(world.get<Label>(entities[i]).text, std::to_string(i));
}

TEST(Storage, TakesATypeThatOnlyClaimsToBeCopyable) {
    struct Inventory {
        std::vector<std::unique_ptr<int>> items;
    };
    World world;
    const Entity entity = world.spawn(Inventory{});
    world.get<Inventory>(entity).items.push_back(std::make_unique<int>(5));
    world.add<A>(entity);
    EXPECT_EQ(*world.get<Inventory>(entity).items.at(0), 5);
}

TEST(ComponentNames, BelongToOneType) {
    World world;
    const ComponentId id = world.component<A>("health");
    EXPECT_EQ(world.component<A>("health"), id);
    EXPECT_EQ(world.find_component("health"), id);
    EXPECT_EQ(world.find_component("mana"), ComponentId::None);
    EXPECT_THAT(error_of([&] { world.component<B>("health"); }), AllOf(HasSubstr("test::B"), HasSubstr("test::A")));
    EXPECT_THAT(error_of([&] { world.component<A>("mana"); }), AllOf(HasSubstr("mana"), HasSubstr("health")));
}

TEST(ComponentNames, TellAGamesTypesFromTheEnginesOfTheSameName) {
    World world;
    EXPECT_NE(world.component<::Name>(), world.component<orrery::Name>());
    EXPECT_EQ(world.try_resource<::Time>(), nullptr);
}

TEST(ComponentNames, FindATypeFromAnotherSharedLibrary) {
    // A library has its own copy of a type's description, at another address.
    static constexpr detail::ComponentType copy = detail::component_type<A>;
    static constexpr detail::ComponentType clash{{.name = copy.info.name, .size = 64, .alignment = 4}, copy.hash};
    World world;
    const ComponentId id = world.component<A>("health");
    EXPECT_EQ(world.database().component(copy).id, id);
    EXPECT_THAT(error_of([&] { world.database().component(clash); }), HasSubstr("two different types"));
}

TEST(ComponentNames, AreToldApartWhenTheirHashesMeet) {
    detail::TypeMap map;
    int keys[3] = {};
    for (int& key : keys) map.put(&key, 7, &key);
    for (int& key : keys) EXPECT_EQ(map.find(&key, 7), &key);
    EXPECT_EQ(map.find(&map, 7), nullptr);
}

TEST(RunTimeComponents, AreStoredInColumnsLikeAnyOther) {
    World world;
    const ComponentId fuel = world.define_component({.name = "Fuel", .size = sizeof(double), .alignment = 8});
    std::vector<Entity> cars;
    for (double litres : {1.0, 2.0, 3.0}) {
        const ComponentValue values[] = {{fuel, &litres}};
        cars.push_back(world.spawn_by_id(values));
    }
    for (const Entity car : cars) world.add<A>(car);
    *static_cast<double*>(world.write_by_id(cars[1], fuel)) = 20;

    const DynamicTerm terms[] = {{fuel}, {world.component<A>()}};
    std::vector<double> column;
    DynamicQuery(world, terms).each([&](const DynamicQuery::Rows& rows) {
        const auto* const first = static_cast<const double*>(rows.value(0));
        column.assign(first, first + rows.size());
    });
    EXPECT_THAT(column, ElementsAre(1, 20, 3));
    EXPECT_THAT(world.components_of(cars[0]), ElementsAre(fuel, world.component<A>()));
    EXPECT_TRUE(world.remove_by_id(cars[0], fuel));
    EXPECT_EQ(world.read_by_id(cars[0], fuel), nullptr);
}

TEST(RunTimeComponents, MustBeWellFormed) {
    World world;
    world.define_component({.name = "Fuel"});
    EXPECT_THAT(error_of([&] { world.define_component({.name = "Fuel"}); }), HasSubstr("already"));
    EXPECT_THAT(error_of([&] { world.define_component({.name = "Odd", .size = 6, .alignment = 4}); }),
                HasSubstr("alignment"));
    EXPECT_THAT(error_of([&] { world.component_info(ComponentId::None); }), HasSubstr("no component"));
}

TEST(Resources, AreOneValueOfAType) {
    World world;
    EXPECT_EQ(world.try_resource<A>(), nullptr);
    EXPECT_THAT(error_of([&] { world.resource<A>(); }), HasSubstr("test::A"));
    world.set_resource(A{1});
    world.set_resource(A{2});
    EXPECT_EQ(world.resource<A>().value, 2);
    world.remove_resource<A>();
    EXPECT_EQ(world.try_resource<A>(), nullptr);
    const std::mutex& immovable = world.emplace_resource<std::mutex>();
    EXPECT_EQ(world.try_resource<std::mutex>(), &immovable);
}

template <int n>
struct Farewell {
    std::unique_ptr<std::string, void (*)(std::string*)> log;
    explicit Farewell(std::string& to) : log(&to, [](std::string* text) { *text += std::to_string(n); }) {}
};

TEST(Resources, OutliveComponentsAndGoInReverseOrder) {
    std::string order;
    {
        World world;
        world.emplace_resource<Farewell<3>>(order);
        world.emplace_resource<Farewell<2>>(order);
        world.spawn(Farewell<1>(order));
    }
    EXPECT_EQ(order, "123");
}

TEST(LargeBatches, HoldTheirValueInEveryRowWhereverTheyStart) {
    struct Odd {
        std::array<std::uint8_t, 37> bytes;
    };
    Odd value{};
    std::iota(value.bytes.begin(), value.bytes.end(), 1);
    World world;
    for (const std::size_t count : {3, 120'001, 130'000}) world.spawn_batch(count, value);
    std::size_t right = 0;
    for (const Odd& odd : world.query<const Odd>()) right += odd.bytes == value.bytes;
    EXPECT_EQ(right, 250'004U);
}

} // namespace
} // namespace orrery::test
