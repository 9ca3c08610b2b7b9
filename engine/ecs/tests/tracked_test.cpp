#include "fixtures.hpp"

#include <memory>

namespace orrery::test {
namespace {

/// The reports as text, such as "+1 ~2 -3", by slot.
template <class Set>
std::string summary(const Set& set) {
    std::string text;
    const auto add = [&](char sign, std::span<const Entity> entities) {
        for (const Entity entity : entities)
            text += (text.empty() ? "" : " ") + (sign + std::to_string(entity.index()));
    };
    add('+', set.added().entities());
    add('~', set.changed().entities());
    add('-', set.removed_entities());
    return text;
}

template <class Set>
std::string applied(Set& set) {
    set.apply();
    return summary(set);
}

template <class T>
class Tracking : public ::testing::Test {
protected:
    Tracking() { set.apply(); }

    World world;
    Batch entities = world.spawn_batch(5000, T{}); // entity i is in slot i + 1
    TrackedSet<const T> set{world};
};
using Storages = ::testing::Types<A, Sparse>;
TYPED_TEST_SUITE(Tracking, Storages);

TYPED_TEST(Tracking, ReportsThoseThatMatchedAlreadyAsAddedOnce) {
    EXPECT_EQ(this->set.added().size(), 5000U);
    EXPECT_EQ(this->set.size(), 5000U);
    EXPECT_EQ(applied(this->set), "");
}

TYPED_TEST(Tracking, ReportsExactlyTheEditedOnesOnce) {
    World& world = this->world;
    world.get<TypeParam>(this->entities[4499]).value = 1;
    world.set(this->entities[2], TypeParam{2});
    world.set(this->entities[2], TypeParam{3});
    world.get<const TypeParam>(this->entities[9]);
    world.add<B>(this->entities[10]);
    EXPECT_EQ(applied(this->set), "~3 ~4500");
    std::vector<int> values;
    for (auto [entity, component] : this->set.changed()) values.push_back(component.value);
    EXPECT_THAT(values, ElementsAre(3, 1));
}

TYPED_TEST(Tracking, FoldsWhatHappensBetweenTwoApplies) {
    World& world = this->world;
    const Entity newcomer = world.spawn(TypeParam{});
    world.set(newcomer, TypeParam{1});          // began and changed: added
    world.despawn(world.spawn(TypeParam{}));    // began and stopped: nothing
    world.remove<TypeParam>(this->entities[0]); // stopped and began: changed
    world.add<TypeParam>(this->entities[0]);
    world.despawn(this->entities[1]); // and another in its slot: one of each
    world.spawn(TypeParam{});
    EXPECT_EQ(applied(this->set), "+2 +5001 ~1 -2");
}

TYPED_TEST(Tracking, KeepsTheLastValuesOfTheRemoved) {
    World& world = this->world;
    world.set(this->entities[0], TypeParam{7});
    world.despawn(this->entities[0]);
    world.remove<TypeParam>(this->entities[1]);
    world.add(this->entities[1], TypeParam{8});
    world.remove<TypeParam>(this->entities[1]);
    this->set.apply();
    std::vector<std::pair<Entity, int>> last;
    for (auto [entity, component] : this->set.removed()) last.emplace_back(entity, component.value);
    EXPECT_THAT(last, ElementsAre(std::pair(this->entities[0], 7), std::pair(this->entities[1], 8)));
}

TYPED_TEST(Tracking, CountsTheRowsThatASystemTakesByReference) {
    World& world = this->world;
    world.add<Tag>(this->entities[6]);
    world.add<SparseTag>(this->entities[8]);
    world.system("Tagged", [](TypeParam&, With<Tag>) {});
    world.system("Marked", [](TypeParam&, With<SparseTag>) {});
    world.system("Reader", [](const TypeParam&) {});
    world.progress();
    EXPECT_EQ(applied(this->set), "~7 ~9");
}

TYPED_TEST(Tracking, CountsAMutOnlyWhenItIsWritten) {
    this->world.system("Some", [](Entity entity, Mut<TypeParam> value) {
        if (entity.index() == 11 && value->value == 0) value.write().value = 1;
    });
    this->world.progress();
    EXPECT_EQ(applied(this->set), "~11");
}

TYPED_TEST(Tracking, StopsWhereALoopBreaksAndFollowsRowsThatMove) {
    World& world = this->world;
    for (auto [entity, value] : world.query<Entity, TypeParam>())
        if (entity.index() == 3) break;
    world.add<B>(this->entities[1]); // the last row, which was not written, fills its place
    world.despawn(this->entities[0]);
    EXPECT_EQ(applied(this->set), "~2 ~3 -1");
}

TYPED_TEST(Tracking, ShowsASystemThatSkips100FramesTenRemovalsAndThenNone) {
    World& world = this->world;
    std::vector<std::size_t> seen;
    const Entity watcher =
        world.system("Watch", [&](Tracked<const TypeParam> all) { seen.push_back(all.removed().size()); });
    world.progress();
    world.disable(watcher);
    for (int frame = 0; frame < 100; ++frame) {
        if (frame % 10 == 0) world.despawn(this->entities[frame]);
        world.progress();
    }
    world.enable(watcher);
    world.progress();
    world.progress();
    EXPECT_THAT(seen, ElementsAre(0, 10, 0));
}

struct Shared {
    std::shared_ptr<int> value;
};

TEST(TrackedSets, DoNotGrowWhileTheyAreNotApplied) {
    World world;
    const auto value = std::make_shared<int>();
    const Entity member = world.spawn(Shared{value});
    TrackedSet<const Shared> set(world);
    set.apply();
    for (int i = 0; i < 1000; ++i) {
        world.remove<Shared>(member);
        world.add(member, Shared{value});
        world.despawn(world.spawn(Shared{value}));
    }
    EXPECT_EQ(value.use_count(), 3); // here, in the world, and one last value
}

TEST(TrackedSets, TakeMoveOnlyComponentsAndTags) {
    World world;
    TrackedSet<const Counted, const Tag, const B*> set(world);
    const Entity entity = world.spawn(Counted(4), Tag{});
    set.apply();
    for (auto [found, counted, tag, b] : set.all()) EXPECT_EQ(counted.value + (b ? 100 : 0), 4);
    world.despawn(entity);
    EXPECT_EQ(applied(set), "-1");
}

TEST(TrackedSets, AreAnErrorByNameOnceReleased) {
    World world;
    world.component<A>("avatar");
    TrackedSet<const A> set(world, {}, "players");
    set.release();
    EXPECT_TRUE(set.released());
    const std::string expected = "the tracked set 'players' of avatar is used after its release";
    EXPECT_EQ(error_of([&] { set.apply(); }), expected);
    EXPECT_EQ(error_of([&] { set.added().size(); }), expected);
    EXPECT_FALSE(world.database().bundle(detail::bundle_type<A>).table->observed);
}

TEST(TrackedSets, MayOutliveTheirWorldOrDieWhileSystemsRun) {
    std::unique_ptr<TrackedSet<const Name>> late;
    {
        World world;
        const Entity entity = world.spawn(Name{"a name that is too long to be stored in place"});
        late = std::make_unique<TrackedSet<const Name>>(world);
        late->apply();
        world.despawn(entity);
        auto early = std::make_unique<TrackedSet<const A>>(world);
        world.system("Drop", [&] { early.reset(); });
        world.progress();
        EXPECT_TRUE(world.database().component(world.component<A>()).observers.empty());
    }
    EXPECT_THAT(error_of([&] { late->apply(); }), HasSubstr("world is gone"));
}

TEST(TrackedSets, HoldStructuralChangesUntilALoopOverThemEnds) {
    World world;
    world.spawn_batch(3, A{});
    TrackedSet<With<A>> set(world);
    set.apply();
    for (const Entity entity : set.added()) {
        world.despawn(entity);
        EXPECT_EQ(world.size(), 3U);
        EXPECT_THAT(error_of([&] { set.apply(); }), HasSubstr("inside a loop over it"));
    }
    EXPECT_EQ(applied(set), "-1 -2 -3");
}

TEST(TrackedSets, MayBeReplacedInsideALoopOverThem) {
    World world;
    world.spawn_batch(3, A{});
    TrackedSet<With<A>> set(world);
    set.apply();
    int visits = 0;
    for ([[maybe_unused]] const Entity entity : set.added()) set = TrackedSet<With<A>>(world), ++visits;
    EXPECT_EQ(visits, 3);
    EXPECT_EQ(applied(set), "+1 +2 +3");
}

TEST(TrackedSets, KeepTheirNewsWhileTheirSystemHasNoRows) {
    World world;
    world.spawn(A{});
    std::string seen;
    world.system("Watch", [&](const B&, Tracked<const A> all) { seen = summary(all); });
    world.progress();
    world.spawn(B{});
    world.progress();
    EXPECT_EQ(seen, "+1");
}

struct Team {
    int id = 0;
};

TEST(Filters, MakeAChangeOfTeamOneRemovalAndOneAddition) {
    World world;
    const Batch players = world.spawn_batch(3, Team{1});
    TrackedSet<const Team> red(world, equals<&Team::id>(1));
    TrackedSet<const Team> blue(world, equals<&Team::id>(2));
    EXPECT_EQ(applied(red), "+1 +2 +3");
    EXPECT_EQ(applied(blue), "");
    world.get<Team>(players[1]).id = 2;
    EXPECT_EQ(applied(red), "-2");
    EXPECT_EQ(applied(blue), "+2");
}

TEST(Filters, CombineAndCanBeReplaced) {
    World world;
    for (int i = 1; i <= 6; ++i) world.spawn(Team{i % 3}, A{i});
    const Filter big = where<A>([](const A& a) { return a.value > 3; });
    TrackedSet<const Team, const A> set(world, (equals<&Team::id>(1) || equals<&Team::id>(2)) && !big);
    EXPECT_EQ(applied(set), "+1 +2");
    set.set_filter(equals<&Team::id>(2));
    EXPECT_EQ(applied(set), "+5 -1");
    set.set_filter({});
    EXPECT_EQ(applied(set), "+1 +3 +4 +6");
}

TEST(Filters, AreAskedOnlyAboutWhatChangedOrWhatTheIndexOffers) {
    World world;
    world.spawn_batch(1000, Team{0}, A{});
    const Entity odd = world.spawn(Team{1}, A{});
    int asked = 0;
    const Filter counting = where<A>([&](const A&) { return ++asked > 0; });
    TrackedSet<const Team, const A> set(world, equals<&Team::id>(2));
    set.apply();
    set.set_filter(counting && equals<&Team::id>(1));
    set.apply();
    world.set(odd, A{1});
    set.apply();
    EXPECT_EQ(asked, 2);
}

TEST(Filters, OfASystemAreSetUpFrontAndReplacedFromInside) {
    World world;
    world.spawn(Team{1});
    world.spawn(Team{2});
    std::vector<std::string> seen;
    world
        .system("Watch",
                [&](Tracked<const Team> team) {
                    seen.push_back(summary(team));
                    team.set_filter(equals<&Team::id>(2));
                })
        .filter(equals<&Team::id>(1));
    for (int i = 0; i < 3; ++i) world.progress();
    EXPECT_THAT(seen, ElementsAre("+1", "+2 -1", ""));
}

TEST(Filters, MayTestOnlyListedComponents) {
    World world;
    TrackedSet<const A, With<Team>> set(world);
    EXPECT_THAT(error_of([&] { set.set_filter(equals<&Team::id>(1)); }),
                AllOf(HasSubstr("Team"), HasSubstr("does not list")));
    EXPECT_THAT(error_of([&] { world.system("Watch", [](Tracked<const A>) {}).filter(equals<&Team::id>(1)); }),
                AllOf(HasSubstr("Watch"), HasSubstr("Team")));
}

TEST(Filters, ThatThrowLoseNoOtherChange) {
    World world;
    for (int i = 1; i <= 3; ++i) world.spawn(A{i});
    TrackedSet<const A> set(world, where<A>([](const A& a) { return a.value == 2 ? throw Error("two") : true; }));
    EXPECT_EQ(error_of([&] { set.apply(); }), "two");
    EXPECT_EQ(summary(set), "+1 +3");
}

TEST(Lookup, FindsByValueAndSeesWhatEarlierSystemsWrote) {
    World world;
    const Batch players = world.spawn_batch(3, Team{1});
    const Lookup<&Team::id> teams(world);
    EXPECT_EQ(teams.count(1), 3U);
    world.despawn(players[0]);
    EXPECT_EQ(teams.find(1), players[1]);
    EXPECT_FALSE(teams.find(2));

    std::vector<Entity> found;
    world.system("Swap", [](Team& team) { team.id = 2; });
    world.system("Look", [&](Lookup<&Team::id> by_id) { found = by_id.all(2); });
    world.progress();
    EXPECT_THAT(found, ElementsAre(players[1], players[2]));
}

TEST(Lookup, SeesAWriteThroughAReferenceFromBeforeIt) {
    World world;
    const Lookup<&Team::id> teams(world);
    for (const Entity player : world.spawn_batch(6, Team{0})) {
        Team& team = world.get<Team>(player);
        team.id = teams.count(1) <= teams.count(2) ? 1 : 2;
    }
    EXPECT_EQ(teams.count(1), 3U);
    EXPECT_EQ(teams.count(2), 3U);
}

TEST(Lookup, InASystemKnowsTheValuesAsTheyWereWhenItsRunBegan) {
    World world;
    world.spawn_batch(3, Team{0});
    std::vector<std::size_t> counts;
    world.system("Join", [&](Team& team, Lookup<&Team::id> teams) { team.id = 1, counts.push_back(teams.count(0)); });
    world.progress();
    world.progress();
    EXPECT_THAT(counts, ElementsAre(3, 3, 3, 0, 0, 0));
}

class ChangeFilters : public ::testing::Test {
protected:
    std::vector<std::uint32_t> frame() {
        seen.clear();
        world.progress();
        return seen;
    }

    World world;
    Batch entities = world.spawn_batch(3, A{}, B{});
    std::vector<std::uint32_t> seen;
};

TEST_F(ChangeFilters, PassEverythingAtFirstAndThenWhatOthersWrote) {
    world.system("React", [this](Entity entity, A& a, Changed<A>) { seen.push_back(entity.index()), ++a.value; });
    EXPECT_THAT(frame(), ElementsAre(1, 2, 3));
    EXPECT_THAT(frame(), IsEmpty());
    world.get<A>(entities[1]);
    world.get<B>(entities[2]);
    EXPECT_THAT(frame(), ElementsAre(2));
}

TEST_F(ChangeFilters, MeanAnyWithinOneAndAllAcrossTwo) {
    world.system("Either", [this](Query<Entity, Changed<A, B>> query) {
        seen.push_back(static_cast<std::uint32_t>(query.size()));
    });
    world.system("Both", [this](Entity entity, Changed<A>, Changed<B>) { seen.push_back(10 * entity.index()); });
    frame();
    world.set(entities[0], A{});
    world.set(entities[1], B{});
    world.set(entities[1], A{});
    EXPECT_THAT(frame(), ElementsAre(2, 20));
}

TEST_F(ChangeFilters, SeeAWriteFromBeforeTheEntityBeganToMatch) {
    world.system("React", [this](Entity entity, Changed<A>, With<Tag>) { seen.push_back(entity.index()); });
    frame();
    world.set(entities[0], A{1});
    world.add<Tag>(entities[0]);
    EXPECT_THAT(frame(), ElementsAre(1));
    world.add<C>(entities[0]);
    EXPECT_THAT(frame(), IsEmpty());
}

TEST_F(ChangeFilters, TellAddedFromWritten) {
    world.system("Greet", [this](Entity entity, Added<A>) { seen.push_back(entity.index()); }).every(2);
    frame();
    EXPECT_THAT(frame(), ElementsAre(1, 2, 3));
    world.set(entities[0], A{1});
    world.spawn(A{});
    frame();
    EXPECT_THAT(frame(), ElementsAre(4));
}

} // namespace
} // namespace orrery::test
