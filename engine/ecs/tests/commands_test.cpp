#include "fixtures.hpp"

namespace orrery::test {
namespace {

class Queued : public ::testing::Test {
protected:
    /// Runs a frame with one system for each function.
    template <class... Fs>
    void run(Fs... functions) {
        (world.system("S" + std::to_string(++systems_), functions), ...);
        world.progress();
    }

    World world;
    Entity entity = world.spawn(A{1});

private:
    int systems_ = 0;
};

TEST_F(Queued, AnAddToADespawnedEntityIsDropped) {
    run([&](Commands<> commands) { commands.despawn(entity); },
        [&](Commands<> commands) {
            commands.add(entity, Counted());
            commands.set(entity, SparseCounted());
            commands.remove<A>(entity);
            commands.despawn(entity);
            commands.spawn(B{}); // takes the slot
        });
    EXPECT_FALSE(world.alive(entity));
    EXPECT_THAT(world.components_of(world.entities().at(0)), ElementsAre(world.component<B>()));
    EXPECT_EQ(Counted::live + SparseCounted::live, 0);
}

TEST_F(Queued, RemoveThenAddLeavesTheNewValue) {
    run([&](Commands<> commands) {
        commands.remove<A>(entity);
        commands.add(entity, A{7});
    });
    EXPECT_EQ(world.get<A>(entity).value, 7);
}

TEST_F(Queued, AddThenRemoveLeavesNothing) {
    run([&](Commands<> commands) { commands.add(entity, B{7}); },
        [&](Commands<> commands) { commands.remove<B>(entity); });
    EXPECT_FALSE(world.has<B>(entity));
}

TEST_F(Queued, RemovingOneAndAddingAnotherLeavesExactlyThat) {
    run([&](Commands<> commands) {
        commands.remove<A>(entity);
        commands.add(entity, B{7});
    });
    EXPECT_THAT(world.components_of(entity), ElementsAre(world.component<B>()));
    EXPECT_EQ(world.get<B>(entity).value, 7);
}

TEST_F(Queued, ASpawnGivesAnIdThatCanBeStoredAtOnce) {
    struct Target {
        Entity entity;
    };
    world.add<Target>(entity);
    run([](Target& target, Commands<> commands, SubWorld<> others) {
        target.entity = commands.spawn(B{2});
        commands.set(target.entity, Name{"Shot"});
        commands.spawn(Parent{target.entity});
        EXPECT_FALSE(others.alive(target.entity));
    });
    const Entity shot = world.get<Target>(entity).entity;
    EXPECT_EQ(world.find("Shot"), shot);
    EXPECT_EQ(world.get<B>(shot).value, 2);
    EXPECT_FALSE(world.children(shot).empty());
}

TEST_F(Queued, AReservedIdIsNotTakenByADirectSpawn) {
    Entity queued;
    Entity direct;
    run([&](Commands<> commands) { queued = commands.spawn(B{1}); },
        [&](World& whole) { direct = whole.spawn_batch(1, B{2})[0]; });
    EXPECT_EQ(world.get<B>(queued).value, 1);
    EXPECT_EQ(world.get<B>(direct).value, 2);
}

TEST_F(Queued, BatchesAndCallsKeepTheirPlace) {
    std::size_t seen = 0;
    run([&](Commands<> commands) {
        commands.spawn_batch(5, B{}, Parent{entity});
        commands.call([&](World& whole) { seen = whole.size(); });
        commands.despawn(entity);
    });
    EXPECT_EQ(seen, 6U);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Queued, ACallMayLoopOverItsSystemsQuery) {
    world.spawn_batch(999, A{1});
    run([](Query<Entity, const A> all, Commands<> commands) {
        commands.call([all](World& whole) {
            for (auto [old, a] : all) {
                whole.spawn(A{a.value + 1});
                whole.despawn(old);
            }
        });
    });
    EXPECT_EQ(world.size(), 1000U);
    for (const A& a : world.query<const A>()) ASSERT_EQ(a.value, 2);
}

TEST_F(Queued, AreRefusedInsideAParallelFor) {
    const auto system = [](Workers workers, Commands<> commands) {
        workers.parallel_for(1, 1, [&](std::size_t, std::size_t) { commands.spawn(); });
    };
    EXPECT_THAT(error_of([&] { run(system); }), HasSubstr("inside parallel_for"));
}

TEST(ParallelFor, RefusesTheWorldHoweverFewItsPieces) {
    World world;
    const Entity entity = world.spawn(A{1});
    for (const std::size_t count : {1, 50}) {
        const auto write = [&](std::size_t, std::size_t) { world.get<A>(entity).value = 2; };
        EXPECT_THAT(error_of([&] { world.workers().parallel_for(count, 1, write); }), HasSubstr("parallel_for"));
    }
    EXPECT_EQ(world.get<A>(entity).value, 1);
}

TEST_F(Queued, ChildrenOfADespawnedParentAreNotSpawned) {
    Entity child;
    const Entity other = world.spawn();
    run([&](Commands<> commands) {
        commands.despawn(entity);
        child = commands.spawn(Counted(), Parent{entity});
        commands.spawn_batch(2, Parent{entity});
        commands.set_parent(other, entity);
    });
    EXPECT_THAT(world.entities(), ElementsAre(other));
    EXPECT_FALSE(world.parent(other));
    EXPECT_NE(world.spawn(), child);
    EXPECT_EQ(Counted::live, 0);
}

TEST_F(Queued, ABadCommandNamesItsSystemAndDoesNotStopTheOthers) {
    const auto frame = [&] {
        run(
            [&](Commands<> commands) {
                commands.set_parent(entity, entity);
                commands.add<B>(entity);
            },
            [&](Commands<> commands) { commands.add<C>(entity); });
    };
    EXPECT_THAT(error_of(frame), AllOf(HasSubstr("system 'S1'"), HasSubstr("own ancestor")));
    EXPECT_TRUE(world.has<B>(entity) && world.has<C>(entity));
}

/// Notes in resource C how many entities have a B.
void count_b(Query<With<B>> all, Res<C> count) {
    count->value = static_cast<int>(all.size());
}

class SyncPoints : public ::testing::Test {
protected:
    SyncPoints() {
        world.spawn(A{});
        world.set_resource(C{-1});
    }
    int seen() {
        world.progress();
        return world.resource<C>().value;
    }
    std::vector<PipelineStep::Kind> kinds() {
        std::vector<PipelineStep::Kind> all;
        for (const PipelineStep& step : world.pipeline()) all.push_back(step.kind);
        return all;
    }

    using Kind = PipelineStep::Kind;
    World world;
};

void add_bare(Entity entity, Commands<> commands) {
    commands.add<B>(entity);
}

void add_declared(Entity entity, Commands<Adds<B>> commands) {
    add_bare(entity, commands);
}

TEST_F(SyncPoints, BareCommandsWaitForTheEndOfThePhase) {
    world.system<add_bare>("Add");
    world.system<count_b>("Count");
    EXPECT_EQ(seen(), 0);
    EXPECT_THAT(kinds(), ElementsAre(Kind::System, Kind::System, Kind::EndSync));
}

TEST_F(SyncPoints, TheNextPhaseSeesThem) {
    world.system<add_bare>("Add");
    world.system<count_b>("Count").phase(OnValidate);
    EXPECT_EQ(seen(), 1);
}

TEST_F(SyncPoints, AFlushAppliesThem) {
    world.system<add_bare>("Add");
    world.flush(OnUpdate);
    world.system<count_b>("Count");
    EXPECT_EQ(seen(), 1);
    EXPECT_THAT(kinds(), ElementsAre(Kind::System, Kind::FlushSync, Kind::System, Kind::EndSync));
}

TEST_F(SyncPoints, ADeclarationAppliesThemBeforeTheFirstUserOnly) {
    world.system<add_declared>("Add");
    world.system("Unrelated", [](const A&) {});
    world.system<count_b>("Count");
    world.system("Later", [](const B&) {});
    EXPECT_EQ(seen(), 1);
    EXPECT_THAT(kinds(),
                ElementsAre(Kind::System, Kind::System, Kind::DeclaredSync, Kind::System, Kind::System, Kind::EndSync));
    EXPECT_THAT(world.pipeline()[2].reason, AllOf(HasSubstr("Count"), HasSubstr("test::B"), HasSubstr("Add")));
}

TEST_F(SyncPoints, ASubWorldUsesNamesAndParents) {
    world.system("Adopt",
                 [](Entity entity, Commands<Sets<Parent>> commands) { commands.set_parent(entity, commands.spawn()); });
    world.system("Look", [](Entity entity, With<A>, SubWorld<> others, Res<C> seen) {
        seen->value = others.parent(entity) ? 1 : 0;
    });
    EXPECT_EQ(seen(), 1);
}

TEST_F(SyncPoints, AWholeWorldSystemUsesEveryComponent) {
    world.system<add_declared>("Add");
    world.system("Count", [](World& whole) { whole.set_resource(C{static_cast<int>(whole.query<With<B>>().size())}); });
    EXPECT_EQ(seen(), 1);
}

TEST_F(SyncPoints, AScheduleFlushesOnlyWhereToldAndAtItsEnd) {
    Schedule schedule;
    schedule.system<add_declared>("Add");
    schedule.system<count_b>("Count");
    schedule.execute(world);
    EXPECT_EQ(world.resource<C>().value, 0);
    EXPECT_EQ(world.query<With<B>>().size(), 1U);

    world.spawn(A{});
    schedule.flush();
    schedule.system<count_b>("Recount");
    schedule.execute(world);
    EXPECT_EQ(world.resource<C>().value, 2);
    EXPECT_EQ(schedule.steps(world).size(), 5U);
}

TEST(Schedule, AdvancesTimeOnlyWhenGivenAFrame) {
    World world;
    Schedule schedule;
    std::vector<double> lengths;
    schedule.system("Note", [&](Dt dt) { lengths.push_back(dt.seconds); });
    schedule.execute(world, 0.5);
    world.system("Inner", [&](World& whole) { schedule.execute(whole); });
    world.progress(0.25);
    EXPECT_THAT(lengths, ElementsAre(0.5, 0.25));
    EXPECT_EQ(world.time().frame, 2U);
}

TEST(Schedule, ServesOneWorldAfterAnother) {
    Schedule schedule;
    SystemBuilder system = schedule.system("Bump", [](A& a, Commands<>) { ++a.value; });
    for (int round = 0; round < 3; ++round) {
        system.multi_threaded(); // while its last world is gone
        World world;
        if (round == 1) world.spawn(B{});
        const Entity entity = world.spawn(A{round});
        schedule.execute(world);
        EXPECT_EQ(world.get<A>(entity).value, round + 1);
    }
}

TEST(Schedule, IsCheckedWhenBuilt) {
    World world;
    Schedule schedule;
    SystemBuilder needy = schedule.system("Needy", [](Res<const A>) {});
    EXPECT_THAT(error_of([&] { schedule.build(world); }), AllOf(HasSubstr("Needy"), HasSubstr("test::A")));
    needy.phase(OnStore);
    EXPECT_THAT(error_of([&] { schedule.build(world); }), HasSubstr("no phases"));
}

} // namespace
} // namespace orrery::test
