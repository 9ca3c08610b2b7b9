#include <orrery/app.hpp>
#include <orrery/ecs.hpp>
#include <orrery/replay/explanation.hpp>
#include <orrery/replay/snapshot.hpp>

#include <gmock/gmock.h>

namespace orrery::explaining {

struct Stats {
    int health = 10;
    int level = 1;
    Entity friend_of;
};
struct Field {
    std::vector<int> crops = std::vector<int>(5000);
    int harvests = 0;
};
struct Mark {};
struct Poison {
    static constexpr Storage storage = Storage::Sparse;
    int dose = 0;
};
struct Ping {
    Entity target;
};
struct Unregistered {
    int value = 0;
};

namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Runs each test watching all entities, and watching by name.
class Histories : public ::testing::TestWithParam<bool> {
protected:
    Histories() {
        app.component<Stats>("stats");
        app.component<Mark>("mark");
        app.component<Poison>("poison");
        if (GetParam()) options.watch = [](Entity, std::string_view name) { return name.starts_with('A'); };
    }

    void run(int frames) {
        while (frames-- > 0) world.progress();
    }
    /// A system that does something in one frame.
    template <class F>
    void in_frame(std::uint64_t frame, std::string_view name, F function) {
        app.system(name, function).run_if([frame](Res<const Time> time) { return time->frame == frame; });
    }
    static ComponentHistory of(const History& history, Entity entity, std::string_view key) {
        const EntityHistory life = history.of_entity(entity).value();
        return life.find(key) ? *life.find(key) : throw Error("it has never had " + std::string(key));
    }
    static std::string last(const History& history, Entity entity, std::string_view key, std::string_view field) {
        const ComponentHistory component = of(history, entity, key);
        return component.last_change(field) ? explain(component.last_change(field)->cause) : "unknown";
    }

    App app;
    World& world = app.world();
    HistoryOptions options;
};

TEST_P(Histories, AChangeIsToldFromAMereHandingOutAndEachFieldKeepsItsWriter) {
    const History history(app, options);
    const Entity ada = world.spawn(Name{"Ada"}, Stats{}, Mark{});
    world.spawn_batch(100, Name{"Other"}, Stats{}, Mark{});
    in_frame(2, "Train", [](Stats& stats) { ++stats.level; });
    app.system("Hurt", [](Stats& stats) { --stats.health; }).multi_threaded();
    app.system("Fondle", [](Stats&) {}).multi_threaded();
    app.system("Glance", [](Mut<Stats>) {});
    run(20);

    const ComponentHistory stats = of(history, ada, "stats");
    EXPECT_THAT(stats.changes[0].fields, ElementsAre(testing::FieldsAre("health", -9, -10)));
    EXPECT_EQ(last(history, ada, "stats", "health"), "in frame 20 by Hurt");
    EXPECT_EQ(last(history, ada, "stats", "level"), "in frame 2 by Train");
    EXPECT_EQ(last(history, ada, "stats", "friend_of"), "while loading");
    EXPECT_EQ(stats.changes.size(), options.depth + 2);
    EXPECT_EQ(explain(*history.of_entity(ada)), "Ada (entity 1), after frame 20\n"
                                                "  spawned while loading\n\n"
                                                "stats\n"
                                                "  changed in frame 20 by Hurt\n"
                                                "      health  -9 -> -10\n"
                                                "  taken for writing in frame 20 by Fondle, but left as it was\n\n"
                                                "Nobody has written mark or name since it was spawned.\n");
    EXPECT_EQ(history.find("Other").size(), GetParam() ? 0 : 100);
}

TEST_P(Histories, ALongListThatChangesDoesNotHideTheFieldsAfterIt) {
    app.component<Field>("field");
    const History history(app, options);
    const Entity acre = world.spawn(Name{"Acre"}, Field{});
    in_frame(2, "Reap", [](Field& field) { field = {std::vector<int>(5000, 1), 1}; });
    run(3);
    EXPECT_EQ(last(history, acre, "field", "crops"), "in frame 2 by Reap");
    EXPECT_EQ(last(history, acre, "field", "harvests"), "in frame 2 by Reap");
    EXPECT_THAT(explain(*history.of_entity(acre)),
                HasSubstr("crops[2]  0 -> 1\n      harvests  0 -> 1\n      and more"));
}

TEST_P(Histories, ASystemsTurnsAreCountedFromWhenWatchingBegan) {
    app.system("Idle", [] {});
    run(4);
    const History history(app, options);
    EXPECT_THAT(explain(history.of_system("Idle")), HasSubstr("It has had no turn since frame 4."));
}

TEST_P(Histories, EveryWayOfWritingHasItsOwnCause) {
    const Entity ada = world.spawn(Name{"Ada"}, Stats{});
    const History history(app, options);
    world.name_event<Ping>("ping");
    const Subscription pings =
        world.subscribe<Ping>([&](const Ping& ping) { world.get<Stats>(ping.target).level = 3; });
    in_frame(1, "Lookup", [ada](SubWorld<Stats> all) { all.get<Stats>(ada).level = 7; });
    in_frame(2, "Order", [ada](Commands<> commands) { commands.set(ada, Stats{.level = 2}); });
    in_frame(3, "Call", [ada](Publish<Ping> ping) { ping({ada}); });
    const Entity helper = app.system("Helper", [](Stats&) {}).manual();
    in_frame(4, "Boss", [ada, helper](World& all) {
        Stats& kept = all.get<Stats>(ada);
        all.run(helper);
        kept.level = 4;
    });
    in_frame(5, "Host", [ada](World& all) {
        const ProbePart part(all, "guest.lua", ada);
        all.get<Stats>(ada).level = 5;
    });
    const auto level = [&] { return last(history, ada, "stats", "level"); };
    EXPECT_EQ(level(), "before watching began after frame 0");
    for (const char* cause :
         {"in frame 1 by Lookup", "in frame 2 by a command of Order", "in frame 3 by a callback for the event ping",
          "in frame 4 by Boss", "in frame 5 by guest.lua of Ada (entity 1), in Host"}) {
        run(1);
        EXPECT_EQ(level(), cause);
    }
    world.inbox().post([ada](World& all) { all.get<Stats>(ada).level = 6; });
    run(1);
    EXPECT_EQ(level(), "in frame 6 by work from the inbox");
    world.get<Stats>(ada).friend_of = ada;
    run(1);
    EXPECT_EQ(last(history, ada, "stats", "friend_of"), "after frame 6 by code outside the frame");
    EXPECT_EQ(of(history, ada, "stats").changes[0].fields.at(0).after, "Ada (entity 1)");
}

TEST_P(Histories, ALifeIsKnownFromSpawnToDespawnEvenUnderAnAncestor) {
    const History history(app, options);
    const Entity root = world.spawn(Name{"Root"});
    const Entity middle = world.spawn(Parent{root});
    in_frame(1, "Make", [middle](Commands<> commands) { commands.spawn(Name{"Ann"}, Stats{}, Parent{middle}); });
    in_frame(2, "Give", [](Entity entity, const Stats&, Commands<> commands) {
        commands.add(entity, Poison{1});
        commands.add(entity, Unregistered{});
    });
    in_frame(3, "Cure", [](World& all) { all.remove<Poison>(all.find("Ann")); });
    in_frame(3, "Stir", [](Unregistered& plain) { plain.value = 1; });
    in_frame(4, "Reap", [root](World& all) {
        all.get<Stats>(all.find("Ann")).health = 0;
        all.despawn(root);
        all.despawn(all.spawn(Name{"A flash"}));
        all.spawn(Name{"Ann"});
    });
    run(5);

    const std::vector<Entity> anns = history.find("Ann");
    ASSERT_EQ(anns.size(), 2);
    EXPECT_THAT(explain(*history.of_entity(anns[0])),
                AllOf(HasSubstr("spawned in frame 1 by a command of Make\n"),
                      HasSubstr("despawned in frame 4 by Reap, along with its ancestor Root (entity 1)\n"),
                      HasSubstr("poison\n  removed in frame 3 by Cure\n"),
                      HasSubstr("Unregistered\n  changed in frame 3 by Stir\n"),
                      HasSubstr("stats\n  changed in frame 4 by Reap\n      health  10 -> 0\n")));
    EXPECT_EQ(explain(of(history, anns[0], "poison").changes.at(1).cause), "in frame 2 by a command of Give");
    EXPECT_FALSE(history.of_entity(anns[1])->despawned);
    EXPECT_EQ(explain(history.of_entity(history.find("A flash").at(0))->despawned.value()), "in frame 4 by Reap");
}

TEST_P(Histories, AnEntityWithoutComponentsAndOneWatchedLateAreFollowedToo) {
    options.dead = 1;
    History history(app, options);
    Entity bare;
    in_frame(1, "Make", [&](World& all) { bare = all.spawn(); });
    in_frame(3, "Reap", [&](World& all) { all.despawn(bare); });
    run(2);
    history.watch(bare);
    run(1);
    EXPECT_EQ(explain(*history.of_entity(bare)),
              "entity 1, after frame 3\n  spawned in frame 1 by Make\n  despawned in frame 3 by Reap\n");
    world.despawn(world.spawn(Name{"Another"}));
    EXPECT_FALSE(history.of_entity(bare)) << "only one of the dead is remembered";
}

TEST_P(Histories, ARestoreTakesBackWhatCameAfterIt) {
    const History history(app, options);
    const Entity ada = world.spawn(Name{"Ada"}, Stats{});
    const Entity amy = world.spawn(Name{"Amy"}, Poison{});
    in_frame(1, "Train", [](Stats& stats) { ++stats.level; });
    app.system("Hurt", [](Stats& stats) { --stats.health; });
    in_frame(4, "Swap", [amy](Commands<> commands) {
        commands.despawn(amy);
        commands.spawn(Name{"Al"});
    });
    run(3);
    const Snapshot early(app);
    run(2);
    const Snapshot late(app);

    early.restore(app);
    EXPECT_EQ(last(history, ada, "stats", "health"), "in frame 3 by Hurt");
    EXPECT_EQ(last(history, ada, "stats", "level"), "in frame 1 by Train");
    EXPECT_FALSE(history.of_entity(amy)->despawned);
    EXPECT_TRUE(history.find("Al").empty());
    EXPECT_FALSE(history.of_system("Hurt").last_ran);
    run(20);
    EXPECT_EQ(explain(*history.of_entity(amy)->despawned), "in frame 4 by a command of Swap");
    EXPECT_EQ(history.find("Al").size(), 1);

    // The changes of that time have been let go, so it does not guess.
    early.restore(app);
    EXPECT_EQ(last(history, ada, "stats", "health"), "before the restored snapshot of frame 3");
    // Nor does it know the frames that it jumps over.
    late.restore(app);
    EXPECT_EQ(explain(history.of_entity(history.find("Al").at(0))->spawned), "before the restored snapshot of frame 5");
    EXPECT_FALSE(history.of_entity(amy));
    run(1);
    EXPECT_THAT(of(history, ada, "stats").changes[0].fields, ElementsAre(testing::FieldsAre("health", 5, 4)));
}

TEST_P(Histories, ItCanBeAskedBetweenTheCallsOfOneSystem) {
    const History history(app, options);
    const Entity first = world.spawn(Name{"Ada"}, Stats{});
    const Entity second = world.spawn(Name{"Amy"}, Stats{}, Mark{});
    app.system("Hurt", [](Stats& stats) { --stats.health; });
    struct Stepper final : FrameProbe {
        using FrameProbe::FrameProbe;
        void after_call(const ProbeStep&, const TableCall&) override { pause(); }
        std::function<void()> pause;
    } stepper(world);
    std::vector<std::string> answers;
    stepper.pause = [&] {
        for (const Entity entity : {first, second}) answers.push_back(last(history, entity, "stats", "health"));
    };
    run(1);
    EXPECT_THAT(answers,
                ElementsAre("in frame 1 by Hurt", "while loading", "in frame 1 by Hurt", "in frame 1 by Hurt"));
    EXPECT_FALSE(of(history, second, "stats").handed);
}

TEST_P(Histories, ASystemsLastTurnSaysWhyItLeftAnEntityOut) {
    options.systems = {"React"};
    const History history(app, options);
    const Entity ada = world.spawn(Name{"Ada"}, Stats{});
    in_frame(3, "Train", [](Stats& stats) { ++stats.level; });
    app.system("React", [](const Stats&, Changed<Stats>, Without<Mark>) {});
    run(3);
    EXPECT_THAT(explain(history.reach("React", ada)), HasSubstr("React reached Ada (entity 1) in frame 3.\n"));
    run(2);
    EXPECT_THAT(explain(history.reach("React", ada)),
                AllOf(HasSubstr("did not reach Ada (entity 1) in frame 5: nobody has written its stats"),
                      HasSubstr("It last reached it in frame 3.")));
    EXPECT_THAT(explain(history.of_system("React")),
                AllOf(HasSubstr("it was skipped: no entity matched.\n  It last ran in frame 3."),
                      HasSubstr("  2  ran\n  3  skipped: no entity matched\n"),
                      HasSubstr("Train writes stats, which React reads")));
    world.add<Mark>(ada);
    run(1);
    world.despawn(ada);
    run(1);
    EXPECT_THAT(explain(history.reach("React", ada)), HasSubstr("in frame 6: it has mark, which is excluded."));
    EXPECT_THAT([&] { history.of_system("Raect"); }, testing::ThrowsMessage<Error>(HasSubstr("mean \"React\"")));
}

INSTANTIATE_TEST_SUITE_P(Watching, Histories, ::testing::Bool(),
                         [](const auto& run) { return run.param ? "Some" : "All"; });

} // namespace
} // namespace orrery::explaining
