#include "fixtures.hpp"

#include <functional>
#include <set>

namespace orrery::test {
namespace {

void add_b_to_a(A& a, const B& b) noexcept {
    a.value += b.value;
}

void count_rows(Query<const A> all, Res<C> count) {
    count->value = static_cast<int>(all.size());
}

TEST(SystemForms, PerEntityIsCalledOnceARow) {
    World world;
    const Entity plain = world.spawn(A{1}, B{2});
    const Entity tagged = world.spawn(A{1}, B{3}, Tag{}, Sparse{100});
    world.system<add_b_to_a>("Add");
    world.system("Bonus", [](A& a, const Sparse* bonus) { a.value += bonus ? bonus->value : 10; });
    world.progress();
    EXPECT_EQ(world.get<A>(plain).value, 13);
    EXPECT_EQ(world.get<A>(tagged).value, 104);
}

TEST(SystemForms, PerTableIsCalledOnceForEachTableWithRows) {
    World world;
    world.component<A>("a");
    world.component<B>("b");
    world.spawn_batch(3, A{1});
    world.despawn(world.spawn(A{}, C{}));
    const Entity last = world.spawn(A{2}, B{5});
    std::vector<std::string> calls;
    world.system("Look", [&](Slice slice, std::span<const Entity> entities, std::span<A> a, OptionalSpan<const B> b) {
        calls.push_back(slice.table_name() + ' ' + std::to_string(entities.size()) + ' ' + std::to_string(b.size()));
        if (!b.empty()) a[0].value += b[0].value;
    });
    world.progress();
    EXPECT_THAT(calls, ElementsAre("[a] 3 0", "[a, b] 1 1"));
    EXPECT_EQ(world.get<A>(last).value, 7);
}

TEST(SystemForms, OnlyThoseWithoutRowsAreCalledWhenNothingMatches) {
    World world;
    world.set_resource(C{-1});
    int calls = 0;
    world.system("Rows", [&](const A&) { ++calls; });
    world.system("Tables", [&](std::span<const A>) { ++calls; });
    world.system("Frame", count_rows);
    world.progress();
    EXPECT_EQ(calls, 0);
    EXPECT_EQ(world.resource<C>().value, 0);
}

TEST(SystemForms, WholeWorldChangesTheWorldAtOnce) {
    World world;
    world.set_resource(C{});
    world.system("Make", [](World& whole) { whole.spawn_batch(2, A{}); });
    world.system<count_rows>("Count");
    world.progress();
    EXPECT_EQ(world.resource<C>().value, 2);
}

TEST(SystemAccess, FollowsFromTheParameters) {
    World world;
    world.component<A>("a");
    world.component<B>("b");
    world.component<C>("c");
    world.component<Tag>("tag");
    world.spawn_batch(4, A{}, B{}, Tag{});
    const SystemInfo info = world.inspect(world.system(
        "All", [](A&, const B&, With<Tag>, SubWorld<const A, C>, Res<const Time>, Commands<Adds<Tag>>) {}));
    EXPECT_EQ(info.form, SystemForm::PerEntity);
    EXPECT_EQ(info.phase, "OnUpdate");
    EXPECT_THAT(info.reads, ElementsAre("b"));
    EXPECT_THAT(info.writes, ::testing::UnorderedElementsAre("a", "c"));
    EXPECT_THAT(info.resource_reads, ElementsAre("time"));
    EXPECT_THAT(info.defers, ElementsAre("tag"));
    EXPECT_EQ(info.rows, 4U);
    EXPECT_EQ(info.tables, 1U);
}

TEST(SystemAccess, ThroughACapturedWorldCannotChangeItsShape) {
    World world;
    world.system("Sneak", [&] { world.spawn(A{}); });
    EXPECT_THAT(error_of([&] { world.progress(); }), AllOf(HasSubstr("Sneak"), HasSubstr("Commands<>")));
    EXPECT_EQ(world.size(), 0U);
}

TEST(SystemAccess, ThroughACapturedWorldCannotReachValues) {
    World world;
    const Entity entity = world.spawn(A{});
    const auto query = world.query<const A>();
    world.set_resource(B{});
    const std::function<void()> sneaks[] = {[&] { world.get<A>(entity); }, [&] { world.resource<B>(); },
                                            [&] { query.each([](const A&) {}); }, [&] { query.get(entity); }};
    for (const auto& sneak : sneaks) {
        const Entity system = world.system("Sneak", [&] { sneak(); });
        EXPECT_THAT(error_of([&] { world.progress(); }), AllOf(HasSubstr("Sneak"), HasSubstr("as parameters")));
        world.despawn(system);
    }
}

TEST(SubWorld, ReachesAnyEntityForTheDeclaredComponents) {
    World world;
    const Entity root = world.spawn(Name{"Root"}, B{5});
    const Entity child = world.spawn(A{}, Parent{root});
    world.system("Inherit", [](Entity entity, A& a, SubWorld<const B, Sparse> others) {
        const Entity parent = others.parent(entity);
        a.value = others.get<const B>(parent).value + static_cast<int>(others.name(parent).size());
        if (others.has<Sparse>(parent) || *others.children(parent).begin() != entity) a.value = -1;
    });
    world.progress();
    EXPECT_EQ(world.get<A>(child).value, 9);
}

TEST(SubWorld, RefusesAnyOtherNamingTheSystemAndTheType) {
    World world;
    world.spawn(A{}, C{});
    world.system("Peek", [](Entity entity, SubWorld<const A> others) { others.try_get<const C>(entity); });
    EXPECT_THAT(error_of([&] { world.progress(); }), AllOf(HasSubstr("Peek"), HasSubstr("test::C")));
}

TEST(MissingResource, IsAnErrorBeforeTheFrameStarts) {
    World world;
    const Entity entity = world.spawn(A{});
    world.system("Early", [](A& a) { ++a.value; }).phase(OnLoad);
    const Entity needy = world.system("Needy", [](Res<const B>) {});
    world.system("Content", [](OptionalRes<const B> b) { EXPECT_FALSE(b); });
    EXPECT_THAT(error_of([&] { world.progress(); }), AllOf(HasSubstr("Needy"), HasSubstr("test::B")));
    EXPECT_EQ(world.time().frame, 0U);
    EXPECT_EQ(world.get<A>(entity).value, 0);

    world.disable(needy);
    world.progress();
    world.enable(needy);
    EXPECT_THAT(error_of([&] { world.progress(); }), HasSubstr("Needy"));
}

TEST(MissingResource, MayBeMadeAtTheStartAndIsMissedWhenRemoved) {
    World world;
    world.system("Setup", [](World& whole) { whole.set_resource(B{1}); }).phase(OnStart);
    world.system("Thief", [](World& whole) { whole.remove_resource<B>(); }).every(2);
    world.system("Needy", [](Res<B> b) { ++b->value; });
    world.progress();
    EXPECT_EQ(world.resource<B>().value, 2);
    EXPECT_THAT(error_of([&] { world.progress(); }), AllOf(HasSubstr("Needy"), HasSubstr("test::B")));
}

TEST(MissingResource, IsReportedRightAfterAStartThatCouldHaveMadeIt) {
    World world;
    const Entity entity = world.spawn(A{});
    world.system("Setup", [](World&) {}).phase(OnStart);
    world.system("Bump", [](A& a) { ++a.value; });
    world.system("Needy", [](Res<const B>) {}).phase(OnStore);
    EXPECT_THAT(error_of([&] { world.progress(); }), HasSubstr("Needy"));
    EXPECT_EQ(world.get<A>(entity).value, 0);
}

using SystemEntities = Recorded;

TEST_F(SystemEntities, CanBeFoundDisabledEnabledAndRemoved) {
    add("One");
    add("Two");
    const Entity one = world.find_system("One");
    EXPECT_EQ(world.name(one), "One");
    EXPECT_EQ(world.size(), 0U);
    world.disable(one);
    EXPECT_EQ(frame(), "Two");
    world.enable(one);
    EXPECT_EQ(frame(), "One Two");
    world.despawn(one);
    EXPECT_EQ(frame(), "Two");
    EXPECT_FALSE(world.find_system("One"));
    EXPECT_THAT(error_of([&] { world.enable(one); }), HasSubstr("not a system"));
}

TEST_F(SystemEntities, HaveNamesOfTheirOwn) {
    const Entity one = add("One");
    EXPECT_THAT(error_of([&] { add("One"); }), HasSubstr("already a system named 'One'"));
    EXPECT_THAT(error_of([&] { world.set(one, Name{"Two"}); }), HasSubstr("cannot rename"));
    EXPECT_THAT(error_of([&] { world.spawn(IsSystem{}); }), HasSubstr("system()"));
    EXPECT_THAT(error_of([&] { world.remove<IsSystem>(one); }), HasSubstr("keeps both"));
    EXPECT_THAT(error_of([&] { world.remove_all<Name>(world.query<With<IsSystem>>()); }), HasSubstr("keeps both"));
}

TEST_F(SystemEntities, StayDeadForAKeptBuilder) {
    SystemBuilder intro = add("Intro");
    world.despawn(intro);
    frame();
    add("Other");
    EXPECT_FALSE(world.alive(intro));
    EXPECT_THAT(error_of([&] { intro.every(2); }), HasSubstr("removed"));
}

TEST_F(SystemEntities, ThatAreManualRunOnlyByHand) {
    const Entity manual =
        world.system("Spawn", [](Commands<> commands, Dt dt) { commands.spawn(A{static_cast<int>(dt)}); }).manual();
    frame();
    EXPECT_EQ(world.size(), 0U);
    world.run(manual, 3);
    EXPECT_EQ(world.get<A>(world.entities().at(0)).value, 3);
    EXPECT_EQ(world.inspect(manual).phase, "");
}

TEST_F(SystemEntities, CanBeChangedFromInsideAFrame) {
    world.system("Boss", [this](World& whole) {
        whole.run(whole.find_system("Manual"));
        whole.despawn(whole.find_system("Victim"));
        whole.despawn(whole.find_system("Boss"));
        add("Recruit");
    });
    add("Manual").manual();
    add("Victim");
    EXPECT_EQ(frame(), "Manual");
    EXPECT_EQ(frame(), "Recruit");
}

TEST_F(SystemEntities, CannotRunThemselvesOrAFrame) {
    const Entity loop = world.system("Loop", [](World& whole) { whole.run(whole.find_system("Loop")); });
    EXPECT_THAT(error_of([&] { frame(); }), HasSubstr("while it is running"));
    world.despawn(loop);
    world.system("Nest", [](World& whole) { whole.progress(); });
    EXPECT_THAT(error_of([&] { frame(); }), HasSubstr("cannot start a frame"));
}

TEST(Modules, AreImportedOnce) {
    static constexpr auto base = +[](World& world) { world.system("Base", [] {}); };
    World world;
    world.import(+[](World& w) {
        w.import(base);
        w.system("Extra", [] {});
    });
    world.import(base);
    EXPECT_EQ(world.query<With<IsSystem>>().size(), 2U);
}

TEST(Modules, ThatThrewAreNotTakenForImported) {
    World world;
    const auto broken = +[](World&) { throw Error("broken"); };
    EXPECT_THROW(world.import(broken), Error);
    EXPECT_THROW(world.import(broken), Error);
}

TEST(MultiThreaded, IsRefusedWhereRowsCannotBeIndependent) {
    World world;
    const auto refusal = [&](const char* name, auto function) {
        return error_of([&] { world.system(name, function).multi_threaded(); });
    };
    EXPECT_THAT(refusal("Sum", [](const A&, Res<B>) {}), AllOf(HasSubstr("Sum"), HasSubstr("test::B")));
    EXPECT_THAT(refusal("Poke", [](const A&, SubWorld<C>) {}), AllOf(HasSubstr("Poke"), HasSubstr("test::C")));
    EXPECT_THAT(refusal("Count", [n = 0](A& a) mutable { a.value = ++n; }), HasSubstr("mutable"));
    EXPECT_THAT(refusal("Frame", [](Query<A>) {}), HasSubstr("no rows"));
}

void roll(A& a, Random random) {
    a.value = static_cast<int>(random.below(1'000'000'000));
}

TEST(RandomNumbers, DependOnSeedFrameSystemAndEntityAlone) {
    const auto rolled = [](std::uint64_t seed, int frames, const char* name, std::uint32_t index, bool crowded) {
        World world;
        world.set_seed(seed);
        if (crowded) world.system<roll>("Other");
        world.system<roll>(name);
        const Entity entity = world.spawn_batch(5, A{})[index];
        if (crowded) world.add<B>(entity);
        for (int i = 0; i < frames; ++i) world.progress();
        return world.get<A>(entity).value;
    };
    const int base = rolled(0, 1, "Roll", 0, false);
    EXPECT_EQ(rolled(0, 1, "Roll", 0, true), base);
    EXPECT_EQ((std::set{base, rolled(1, 1, "Roll", 0, false), rolled(0, 2, "Roll", 0, false),
                        rolled(0, 1, "Toss", 0, false), rolled(0, 1, "Roll", 1, false)})
                  .size(),
              5U);
}

TEST(RandomNumbers, DifferInEachFixedStep) {
    World world;
    std::set<std::uint64_t> seen;
    world.system("Roll", [&](Random random) { seen.insert(random()); }).phase(FixedUpdate);
    world.progress(3.0 / 60);
    EXPECT_EQ(seen.size(), 3U);
}

TEST(RandomNumbers, AreSplitMix64AndSpreadEvenly) {
    EXPECT_EQ(Random(0)(), 0xE220'A839'7B1D'CDAFU);
    Random random(1);
    std::vector<int> counts(3);
    for (int i = 0; i < 30'000; ++i) {
        ++counts.at(random.below(3));
        ASSERT_THAT(random.unit(), AllOf(::testing::Ge(0), ::testing::Lt(1)));
    }
    EXPECT_THAT(counts, ::testing::Each(AllOf(::testing::Gt(9'700), ::testing::Lt(10'300))));
}

} // namespace
} // namespace orrery::test
