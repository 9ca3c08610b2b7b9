#include "fixtures.hpp"

namespace orrery::test {
namespace {

using Order = Recorded;

TEST_F(Order, IsByPhaseAndThenByCreation) {
    for (const Phase phase : {OnRender, OnStore, PreStore, PostUpdate, OnValidate, FixedUpdate, OnUpdate, PreUpdate,
                              PostLoad, OnLoad, OnStart})
        add(std::string(world.name(phase))).phase(phase);
    add("Default");
    const std::string later =
        "OnLoad PostLoad PreUpdate OnUpdate Default FixedUpdate OnValidate PostUpdate PreStore OnStore OnRender";
    EXPECT_EQ(frame(), "OnStart " + later);
    EXPECT_EQ(frame(), later);
}

TEST_F(Order, PutsASystemInARecycledSlotAfterTheOlderOnes) {
    const Entity first = add("First");
    add("Second");
    world.despawn(first);
    ASSERT_EQ(add("Third").id().index(), first.index());
    EXPECT_EQ(frame(), "Second Third");
}

TEST_F(Order, IncludesSystemsMadeAtTheStartInTheFirstFrame) {
    world.system("Setup", [this](World&) { add("Made"), add("MoreSetup").phase(OnStart); }).phase(OnStart);
    EXPECT_EQ(frame(), "MoreSetup Made");
    EXPECT_EQ(frame(), "Made");
}

TEST_F(Order, TakesUpAStartThatThrewWhereItStopped) {
    bool ready = false;
    add("First").phase(OnStart);
    world
        .system("Fussy",
                [&] {
                    if (!ready) throw Error("not yet");
                })
        .phase(OnStart);
    add("Last").phase(OnStart);
    EXPECT_THROW(frame(), SystemError);
    EXPECT_EQ(calls, "First");
    ready = true;
    EXPECT_EQ(frame(), "Last");
    EXPECT_EQ(frame(), "");
}

TEST_F(Order, LetsASystemStandBesideANamedOneInItsPhase) {
    add("Early").before("Draw");
    add("Update");
    add("Draw").phase(OnStore);
    add("Swap").phase(OnStore);
    add("Overlay").after("Draw");
    add("Cursor").after("Draw");
    add("Tint").after("Overlay");
    EXPECT_EQ(frame(), "Update Early Draw Overlay Tint Cursor Swap");
}

TEST_F(Order, KeepsAPlaceWhenTheNamedSystemIsRemovedOrReplaced) {
    const Entity timer = add("Timer");
    add("Move");
    add("Hook").after("Timer");
    world.despawn(timer);
    EXPECT_EQ(frame(), "Hook Move");
    add("Timer");
    EXPECT_EQ(frame(), "Move Timer Hook");
}

TEST_F(Order, RefusesAPlaceThatCannotBeMetNamingBoth) {
    const auto refusal = [&](Entity system) {
        std::string message = error_of([&] { frame(); });
        world.despawn(system);
        return message;
    };
    add("Draw").phase(OnStore);
    add("Tool").manual();
    EXPECT_THAT(refusal(add("Lost").after("Nobody")), AllOf(HasSubstr("Lost"), HasSubstr("'Nobody', which does not")));
    EXPECT_THAT(refusal(add("Torn").phase(OnLoad).after("Draw")), AllOf(HasSubstr("Torn"), HasSubstr("another phase")));
    EXPECT_THAT(refusal(add("Aide").after("Tool")), AllOf(HasSubstr("Aide"), HasSubstr("'Tool', which is manual")));
    EXPECT_THAT(refusal(add("Stray").phase(Phase{world.spawn()})), AllOf(HasSubstr("Stray"), HasSubstr("not a phase")));
    EXPECT_EQ(frame(), "Draw");
    add("Hen").after("Egg");
    EXPECT_THAT(refusal(add("Egg").after("Hen")), AllOf(HasSubstr("'Hen' asks"), HasSubstr("'Egg' asks")));
}

using CustomPhases = Recorded;

TEST_F(CustomPhases, RunRightAfterTheirOwnAndInOrderOfCreation) {
    const Phase physics = world.phase("Physics", OnUpdate);
    const Phase sound = world.phase("Sound", OnUpdate);
    const Phase contacts = world.phase("Contacts", "Physics");
    add("Fixed").phase(FixedUpdate);
    add("Sound").phase(sound);
    add("Contacts").phase(contacts);
    add("Physics").phase(physics);
    add("Update");
    EXPECT_EQ(frame(), "Update Physics Contacts Sound Fixed");
    world.disable(physics);
    EXPECT_EQ(frame(), "Update Sound Fixed");
    world.disable(OnUpdate);
    EXPECT_EQ(frame(), "Fixed");
}

TEST_F(CustomPhases, RunAsOftenAsTheirOwn) {
    add("Once").phase(world.phase("Late", OnStart));
    add("Step").phase(FixedUpdate);
    add("Solve").phase(world.phase("Solver", FixedUpdate));
    EXPECT_EQ(frame(2.0 / 60), "Once Step Solve Step Solve");
    EXPECT_EQ(frame(0), "");
}

TEST_F(CustomPhases, CannotDependOnNothingOrThemselves) {
    EXPECT_EQ(error_of([&] { world.phase("Late", "Lunch"); }), "phase 'Late' depends on 'Lunch', which does not exist");
    EXPECT_EQ(error_of([&] { world.phase("Late", "Late"); }), "phase 'Late' depends on 'Late', which is itself");
    EXPECT_THAT(error_of([&] { world.phase("Late", Phase{}); }), AllOf(HasSubstr("Late"), HasSubstr("null")));
    EXPECT_THAT(error_of([&] { world.phase("OnLoad", OnStart); }), HasSubstr("already"));
    EXPECT_THAT(error_of([&] { world.despawn(OnLoad); }), HasSubstr("disable it instead"));
    EXPECT_TRUE(world.alive(OnLoad));
}

std::vector<std::string> waits_of(World& world, const char* name) {
    return world.inspect(world.find_system(name)).waits_for;
}

TEST(Conflicts, NeedAWriteAndATableInCommon) {
    World world;
    world.spawn(A{}, B{});
    world.spawn(A{}, C{});
    world.system("WriteWithB", [](A&, With<B>) {});
    world.system("WriteWithC", [](A&, With<C>) {});
    world.system("WriteWithBAgain", [](A&, With<B>) {});
    world.system("Read", [](const A&) {});
    world.system("ReadToo", [](const A&) {});
    world.system("Filter", [](const B&, With<A>) {});
    EXPECT_THAT(waits_of(world, "WriteWithC"), IsEmpty());
    EXPECT_THAT(waits_of(world, "WriteWithBAgain"), ElementsAre("WriteWithB"));
    EXPECT_THAT(waits_of(world, "ReadToo"), ElementsAre("WriteWithC", "WriteWithBAgain"));
    EXPECT_THAT(waits_of(world, "Filter"), IsEmpty());
    world.spawn(A{}, B{}, C{});
    EXPECT_THAT(waits_of(world, "WriteWithC"), ElementsAre("WriteWithB"));
}

TEST(Conflicts, ComeFromResourcesSubWorldsAndCapturesButNotCommands) {
    World world;
    world.spawn(A{});
    int shared = 0;
    world.system("Spawner", [](Commands<>, Res<B>) {});
    world.system("OtherSpawner", [](Commands<>, A&) {});
    world.system("Reader", [](Res<const B>, SubWorld<const A>) {});
    world.system("Capture", [&] { ++shared; });
    world.system("Safe", [&] { ++shared; }).thread_safe();
    world.system("CaptureToo", [&] { ++shared; });
    EXPECT_THAT(waits_of(world, "OtherSpawner"), IsEmpty());
    EXPECT_THAT(waits_of(world, "Reader"), ElementsAre("Spawner", "OtherSpawner"));
    EXPECT_THAT(waits_of(world, "Safe"), IsEmpty());
    EXPECT_THAT(waits_of(world, "CaptureToo"), ElementsAre("Capture"));
    world.system("Split", [](const C&) {}).multi_threaded().run_if([&] { return shared > 0; });
    EXPECT_THAT(waits_of(world, "Split"), ElementsAre("CaptureToo"));
}

} // namespace
} // namespace orrery::test
