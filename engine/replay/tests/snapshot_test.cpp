#include "colony.hpp"

#include <orrery/replay.hpp>

#include <gmock/gmock.h>

namespace {

using namespace colony;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

void carry_over(const App& from, App& to) {
    Diagnostics problems;
    const auto snapshot = decode_snapshot(to, encode_snapshot(from, Snapshot(from)), "s", problems);
    ASSERT_EQ(problems.empty() ? "" : problems[0].text(), "");
    snapshot->restore(to);
}

TEST(Snapshot, ARestoredWorldHasTheSameFutureInMemoryAndFromAFile) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Colony game, other(3);
        game.world.set_seed(seed);
        other.play(static_cast<int>(seed % 3) * 20);
        const std::uint64_t before = game.play(static_cast<int>(Random(seed).below(60)));
        const Snapshot snapshot(game.app);
        carry_over(game.app, other.app);
        EXPECT_EQ(other.app.hash(), before);
        const std::uint64_t after = game.play(40);
        EXPECT_EQ(other.play(40), after);
        snapshot.restore(game.app);
        EXPECT_EQ(game.app.hash(), before);
        EXPECT_EQ(game.play(40), after);
    }
}

// A future that is abandoned makes tables, which must not keep their places in the order of iteration.
TEST(Snapshot, ARollbackLeavesNoTraceOfTheFutureThatItAbandons) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Colony plain, rolled(2);
        plain.world.set_seed(seed);
        rolled.world.set_seed(seed);
        Snapshot snapshot;
        for (int frame = 0; frame < 50; ++frame) {
            snapshot.take(rolled.app);
            rolled.world.resource<Ledger>().mood = frame + 1;
            rolled.play(1 + frame % 8);
            snapshot.restore(rolled.app);
            ASSERT_EQ(rolled.play(1), plain.play(1)) << "seed " << seed << ", frame " << frame;
        }
    }
}

TEST(Snapshot, SpawnsAfterARestoreGetTheIdsThatTheyWouldHaveHad) {
    Colony game, other;
    game.play(80);
    const auto spawn_100 = [](World& world) {
        std::vector<Entity> ids(100);
        for (Entity& id : ids) id = world.spawn(Team{});
        return ids;
    };
    const Snapshot snapshot(game.app);
    carry_over(game.app, other.app);
    const std::vector<Entity> ids = spawn_100(game.world);
    snapshot.restore(game.app);
    for (const Entity id : ids) EXPECT_FALSE(game.world.alive(id));
    EXPECT_EQ(spawn_100(game.world), ids);
    EXPECT_EQ(spawn_100(other.world), ids);
}

TEST(Snapshot, AHandleStaysDeadInAFileHoweverOftenItsSlotWasReused) {
    Colony game, other;
    const Entity first = game.world.spawn(Team{});
    Entity last = first;
    for (int i = 0; i < 70'000; ++i) {
        game.world.despawn(last);
        last = game.world.spawn(Team{});
    }
    carry_over(game.app, other.app);
    EXPECT_FALSE(other.world.alive(first));
    EXPECT_TRUE(other.world.alive(last));
}

TEST(Snapshot, ToASetThatIsNotSavedARestoreIsAnOrdinaryChange) {
    Colony game;
    World& world = game.world;
    const Entity stays = world.spawn(Team{1}), returns = world.spawn(Team{2});
    std::vector<Entity> mirrored;
    world.system("Mirror", [&](Entity entity, Changed<Team>) { mirrored.push_back(entity); }).mirrors().manual();
    TrackedSet<const Team> mirror(world), saved(world);
    saved.save_as("teams");
    const auto apply = [&] {
        mirrored.clear();
        mirror.apply();
        saved.apply();
        world.run(world.find_system("Mirror"));
    };
    apply();
    world.set(stays, Team{5});
    const Snapshot snapshot(game.app);
    const Entity goes = world.spawn(Team{3});
    world.despawn(returns);
    apply();

    snapshot.restore(game.app);
    apply();
    EXPECT_THAT(mirror.changed().entities(), ElementsAre(stays));
    EXPECT_THAT(mirror.added().entities(), ElementsAre(returns));
    ASSERT_THAT(mirror.removed_entities(), ElementsAre(goes));
    for (auto [entity, team] : mirror.removed()) EXPECT_EQ(team.id, 3);
    EXPECT_THAT(mirrored, ElementsAre(stays, returns));
    EXPECT_THAT(saved.changed().entities(), ElementsAre(stays));
    EXPECT_TRUE(saved.added().empty() && saved.removed_entities().empty());
}

TEST(Snapshot, AReaderThatIsMadeAfterARestoreGetsTheEventsThatItHadNotRead) {
    Colony game, other;
    EventReader<Gossip> reader(game.world);
    game.world.publish(Gossip{"old"});
    reader.read();
    game.world.publish(Gossip{"new"});
    carry_over(game.app, other.app);

    EventReader<Gossip> later(other.world);
    std::vector<std::string> heard;
    for (const Gossip& gossip : later.read()) heard.push_back(gossip.about);
    EXPECT_THAT(heard, ElementsAre("new"));
}

TEST(Snapshot, AServiceSavesWhatItChooses) {
    struct Turnstile : Service {
        void initialize() override { SavedState::of(app()).add("turnstile", passed); }
        void update(Dt) override { ++passed, ++calls; }

        int passed = 0, calls = 0;
    };
    App app, other;
    const Turnstile& here = app.service<Turnstile>("Turnstile");
    const Turnstile& there = other.service<Turnstile>("Turnstile");
    app.services().start();
    other.services().start();
    app.world().progress();
    const Snapshot snapshot(app);
    carry_over(app, other);
    app.world().progress();
    snapshot.restore(app);
    EXPECT_EQ(std::tuple(here.passed, here.calls, there.passed, there.calls), std::tuple(1, 2, 1, 0));
}

TEST(Snapshot, WhatOnStartMakesIsThereAfterALoadAndIsMadeAgainAfterARewind) {
    const auto set_up = [](App& app) {
        app.component<Team>("team");
        app.system("Begin",
                   [](World& world) {
                       world.spawn(Team{});
                       world.system("Grow", [](Team& team) { ++team.id; });
                   })
            .phase(OnStart);
    };
    App app, other;
    set_up(app);
    set_up(other);
    const Snapshot start(app);
    app.world().progress();
    start.restore(app);
    EXPECT_EQ(app.world().size(), 0);
    app.world().progress();
    carry_over(app, other);
    other.world().progress();
    ASSERT_EQ(other.world().size(), 1);
    EXPECT_EQ(other.world().get<Team>(other.world().entities()[0]).id, 2);
}

TEST(Snapshot, DisabledSystemsAndPhasesComeBack) {
    Colony game, other;
    game.world.disable(game.world.find_system("Feed"));
    game.world.disable(FixedUpdate);
    other.world.disable(other.world.find_system("Live"));
    carry_over(game.app, other.app);
    EXPECT_FALSE(other.world.enabled(other.world.find_system("Feed")) || other.world.enabled(FixedUpdate));
    EXPECT_TRUE(other.world.enabled(other.world.find_system("Live")));
}

struct Unique {
    std::vector<int> list;
    std::unique_ptr<int> only;

    static void describe(reflect::Describe<Unique>& type) { type.field(&Unique::only).transient(); }
};
struct Plain {
    int number;
};
struct Wordy {
    std::string text;
};

TEST(Snapshot, WhatCannotBeSavedIsNamed) {
    App app;
    World& world = app.world();
    app.component<Unique>("unique");
    Snapshot snapshot(app);
    const auto take = [&] { snapshot.take(app); };
    const auto encode = [&] { encode_snapshot(app, Snapshot(app)); };

    const Entity entity = world.spawn(Unique{});
    EXPECT_THAT(take, ThrowsMessage<Error>(R"(cannot save the component "unique": it cannot be copied)"));
    EXPECT_TRUE(snapshot.empty());
    world.remove<Unique>(entity);
    world.add<Wordy>(entity);
    EXPECT_THAT(take, ThrowsMessage<Error>(HasSubstr(R"("Wordy": it is not registered with App::component)")));
    world.remove<Wordy>(entity);

    world.set(entity, Plain{7});
    take();
    world.set(entity, Plain{8});
    snapshot.restore(app);
    EXPECT_EQ(world.get<Plain>(entity).number, 7);
    EXPECT_THAT(encode, ThrowsMessage<Error>(HasSubstr(R"(component "Plain")")));
    world.remove<Plain>(entity);

    const EventReader<Plain> reader(world);
    world.publish(Plain{});
    EXPECT_THAT(encode, ThrowsMessage<Error>(HasSubstr(R"(event "Plain": it is not registered with App::event)")));
}

TEST(Snapshot, ItIsForBetweenFramesAndForItsOwnApp) {
    Colony game, other;
    Snapshot snapshot(game.app);
    EXPECT_THAT([&] { snapshot.restore(other.app); }, ThrowsMessage<Error>(HasSubstr("another App's")));
    EXPECT_THAT([&] { Snapshot().restore(game.app); }, ThrowsMessage<Error>(HasSubstr("empty")));
    game.world.system("Restore", [&](World&) { snapshot.restore(game.app); });
    EXPECT_THAT([&] { game.play(1); }, ThrowsMessage<Error>(HasSubstr("cannot restore a snapshot during a frame")));
}

TEST(Snapshot, ItKnowsAboutHowMuchItHolds) {
    Colony game;
    game.world.spawn_batch(1000, Ant{0, std::string(1000, 'x'), {}});
    EXPECT_THAT(Snapshot(game.app).memory(), testing::AllOf(testing::Gt(1'000'000), testing::Lt(1'200'000)));
}

std::vector<std::string> differences(const App& app, const Snapshot& earlier) {
    std::vector<std::string> lines;
    for (const Difference& difference : diff(app, earlier, Snapshot(app))) lines.push_back(difference.text());
    return lines;
}

TEST(Diff, ItNamesEachEntityAndFieldThatDiffers) {
    Colony game;
    World& world = game.world;
    const Entity ada = world.spawn(Name{"Ada\n"}, Ant{1, "work", std::vector<Entity>(20)}, Badge<0>{0.0F});
    const Entity gone = world.spawn(Team{}, Badge<1>{NAN});
    world.spawn(Badge<1>{NAN});
    const Snapshot before(game.app);
    EXPECT_THAT(differences(game.app, before), ElementsAre());

    Ant& ant = world.get<Ant>(ada);
    ant.food = 2;
    ant.friends[3] = ant.friends[9] = ant.friends[10] = gone;
    world.get<Badge<0>>(ada).shine = -0.0F;
    world.add(ada, Hungry{4});
    world.despawn(gone);
    world.resource<Ledger>().mood = 9;
    world.set_seed(3);
    EXPECT_THAT(differences(game.app, before),
                ElementsAre(R"("Ada\n" (entity 1) ant.food: 1 -> 2)",
                            R"("Ada\n" (entity 1) ant.friends[3]: 0 -> 2, and 2 more items)",
                            testing::StartsWith(R"("Ada\n" (entity 1) badge0.shine: 0)"),
                            R"("Ada\n" (entity 1) hungry: only in the second: {"since": 4})",
                            R"(entity 2: only in the first: ["team", "badge1"])", "resource ledger.mood: 0 -> 9",
                            "world seed: 0 -> 3"));
}

TEST(Diff, ItFindsWhatShowsOnlyLater) {
    Colony game;
    const Entity first = game.world.spawn(Depth{});
    game.world.spawn(Depth{});
    const Snapshot before(game.app);
    game.world.add<Queen>(first);
    game.world.remove<Queen>(first);
    EXPECT_THAT(differences(game.app, before), testing::Contains("world order_of_rows: [1, 2] -> [2, 1]"));
}

} // namespace
