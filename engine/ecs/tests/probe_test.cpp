#include "fixtures.hpp"

#include <orrery/ecs/probe.hpp>
#include <orrery/ecs/reasons.hpp>

#include <functional>
#include <map>

namespace orrery::test::probing {
namespace {

using Outcome = Turn::Outcome;

struct Bell {};
struct Score {
    int points = 0;
};

/// Writes the steps down as `name(steps inside)`, with `#n` for a call on n rows and `!` for a step that threw.
class Diary final : public FrameProbe {
public:
    using FrameProbe::FrameProbe;

    void begin(const ProbeStep& step) override {
        constexpr const char* marks[] = {"frame", "", "commands:", "callback", "inbox", "part:"};
        text += marks[static_cast<int>(step.kind)];
        if (step.kind != ProbeStep::Kind::Callback) text += step.name;
        text += '(';
        if (on_begin) on_begin(step);
    }
    void end(const ProbeStep& step, const Turn& turn) noexcept override {
        text += turn.outcome == Outcome::Threw ? "!)" : ")";
        left_out(step, turn);
    }
    void left_out(const ProbeStep& step, const Turn& turn) override {
        if (step.kind == ProbeStep::Kind::System) turns[std::string(step.name)] = turn;
    }
    void before_call(const ProbeStep& /*step*/, const TableCall& call) override {
        text += '#' + std::to_string(call.entities.size());
    }
    void after_call(const ProbeStep& /*step*/, const TableCall& call) override {
        if (on_call) on_call(call);
    }

    std::string text;
    std::map<std::string, Turn> turns;
    std::function<void(const ProbeStep&)> on_begin;
    std::function<void(const TableCall&)> on_call;
};

/// Each query in turn: `ok`, or the components of the terms that fail.
std::string obstacles(World& world, Entity system, Entity entity) {
    std::string text;
    for (const QueryMatch& query : match_entity(world, system, entity)) {
        constexpr const char* kinds[] = {"", "?", "!", "any:", "changed:", "added:", "filter:"};
        constexpr const char* news[] = {"ok", "new", "changed"};
        if (query.matches()) text += news[static_cast<int>(query.news)];
        for (const TermMatch& term : query.terms) {
            if (term.holds) continue;
            text += kinds[static_cast<int>(term.kind)];
            for (const std::string& component : term.components) text += component;
        }
        text += ';';
    }
    return text;
}

class Probing : public ::testing::Test {
protected:
    Probing() {
        world.component<A>("a");
        world.component<B>("b");
        world.component<C>("c");
        world.component<Tag>("t");
        world.component<Sparse>("s");
    }

    World world;
};

TEST_F(Probing, StepsComeInSerialOrderAndNest) {
    world.set_threads(4);
    world.set_grain(0);
    world.spawn_batch(3, A{});
    world.spawn_batch(2, A{}, B{});
    world.system("Count", [](A& a) { ++a.value; }).multi_threaded();
    world.system("Double", [](A& a) { a.value *= 2; }).multi_threaded();
    world.system("Ring", [](Commands<> commands, Publish<Bell> ring) {
        commands.spawn(C{});
        ring({});
    });
    const Entity manual = world.system("Manual", [](const B&) {}).manual();
    world.system("Boss", [manual](World& all) {
        const ProbePart part(all, "orders");
        all.run(manual);
    });
    const Subscription bell = world.subscribe<Bell>([](const Bell&) {});
    world.inbox().post([](World&) {});

    std::optional<Diary> diary(world);
    world.progress();
    EXPECT_EQ(diary->text,
              "frame(inbox()Count(#3#2)Double(#3#2)Ring()Boss(part:orders(Manual(#2)))commands:Ring()callback())");
    EXPECT_EQ(diary->turns["Count"].rows, 5);
    diary.reset();
    EXPECT_FALSE(is_probed(world));
    world.progress();
    for (const A& a : world.query<const A>()) EXPECT_EQ(a.value, 6);
}

TEST_F(Probing, EachSkipHasItsReason) {
    const Phase off = world.phase("Off", OnUpdate);
    world.disable(off);
    world.disable(world.system("Disabled", [] {}));
    world.system("InOff", [] {}).phase(off);
    world.system("Slow", [] {}).interval(1);
    world.system("Fifth", [] {}).every(5);
    world.system("Picky", [] {}).run_if([] { return true; }).run_if([] { return false; });
    world.system("Idle", [](const A&) {});
    world.system("PacedIdle", [](const A&) {}).run_if([] { return true; });
    world.system("Fixed", [] {}).phase(FixedUpdate);
    world.system("Once", [] {}).phase(OnStart);
    Diary diary(world);
    world.progress(0.001);
    EXPECT_EQ(diary.turns["Once"].outcome, Outcome::Ran);
    world.progress(0.001);

    const std::map<std::string, Outcome> expected{
        {"Disabled", Outcome::Disabled}, {"InOff", Outcome::PhaseDisabled}, {"Slow", Outcome::Interval},
        {"Fifth", Outcome::EveryNth},    {"Picky", Outcome::Condition},     {"Idle", Outcome::NoRows},
        {"PacedIdle", Outcome::NoRows},  {"Fixed", Outcome::NoFixedStep},   {"Once", Outcome::StartDone}};
    for (const auto& [name, outcome] : expected) EXPECT_EQ(diary.turns[name].outcome, outcome) << name;
    EXPECT_DOUBLE_EQ(diary.turns["Slow"].seconds_left, 0.998);
    EXPECT_EQ(diary.turns["Fifth"].turns_left, 3);
    EXPECT_EQ(diary.turns["Picky"].condition, 2);
}

TEST_F(Probing, BetweenTableCallsTheWorldCanBeReadAndTheWaitingCommandsListed) {
    const Entity first = world.spawn(A{1}, Sparse{});
    world.spawn(A{5});
    const Entity third = world.spawn(A{2}, Sparse{});
    const Entity other = world.spawn(A{3}, Sparse{}, B{});
    const Entity system = world.system("Work", [](Entity entity, A& a, With<Sparse>, Commands<> commands) {
        a.value *= 10;
        if (a.value == 10) commands.spawn(B{}, C{});
        if (a.value == 20) commands.set(entity, C{});
        if (a.value == 30) commands.despawn(entity);
    });
    Diary diary(world);
    std::vector<int> seen;
    diary.on_call = [&](const TableCall& call) {
        seen.push_back(world.get<const A>(third).value + world.get<const A>(other).value);
        EXPECT_EQ(world.inspect(system).rows, 3);
        const std::vector<QueuedCommand> queued = queued_commands(world);
        ASSERT_EQ(queued.size(), call.last ? 3 : 2);
        EXPECT_THAT(queued[0].components, ElementsAre("b", "c"));
        EXPECT_EQ(queued[1].kind, QueuedCommand::Kind::Set);
        EXPECT_EQ(queued[1].entity, third);
        EXPECT_EQ(queued[1].system, "Work");
        if (call.last) return;
        EXPECT_THAT(call.entities, ElementsAre(first, third));
        EXPECT_THAT(call.components, ElementsAre(world.component<A>()));
        world.despawn(first);
        EXPECT_TRUE(world.alive(first)) << "until the end of the turn";
    };
    world.progress();
    EXPECT_THAT(seen, ElementsAre(23, 50));
    EXPECT_FALSE(world.alive(first));
    EXPECT_THAT(queued_commands(world), IsEmpty());
}

TEST_F(Probing, AnExceptionEndsEveryOpenStepAndLeavesTheWorldUsable) {
    const Entity entity = world.spawn(A{});
    world.system("Add", [](Entity each, const A&, Commands<> commands) { commands.add<B>(each); });
    const Entity thrower = world.system("Throw", [](const A&) { throw Error("no"); });
    Diary diary(world);
    diary.on_begin = [](const ProbeStep& step) {
        if (step.kind == ProbeStep::Kind::Commands) throw Error("stop");
    };
    EXPECT_THAT(error_of([&] { world.progress(); }), HasSubstr("'Throw': no"));
    EXPECT_EQ(diary.text, "frame(Add(#1)Throw(#1!)commands:Add(!)!)");
    EXPECT_TRUE(diary.open_steps().empty());
    EXPECT_THAT(queued_commands(world), IsEmpty());

    diary.on_begin = {};
    world.disable(thrower);
    world.progress();
    EXPECT_TRUE(world.has<B>(entity));
}

TEST_F(Probing, TheTermThatKeepsAnEntityOutIsNamed) {
    const Entity plain = world.system("Plain", [](const A&, Without<Tag>, AnyOf<B, Sparse>, Query<const C>) {});
    const Entity news = world.system("News", [](Query<Changed<A>>, Query<Added<Sparse>>) {});
    const Entity set =
        world.system("Set", [](Tracked<const A>, SubWorld<B, const C>) {}).filter(where<A>([](const A& a) {
            return a.value > 0;
        }));
    const Entity entity = world.spawn(Tag{});
    EXPECT_EQ(obstacles(world, plain, entity), "a!tany:bs;c;");
    EXPECT_EQ(obstacles(world, set, entity), "a;any:bc;");

    world.remove<Tag>(entity);
    world.add<A>(entity);
    world.add<Sparse>(entity);
    EXPECT_EQ(obstacles(world, plain, entity), "ok;c;");
    EXPECT_EQ(obstacles(world, news, entity), "ok;ok;");
    EXPECT_EQ(obstacles(world, set, entity), "filter:a;any:bc;");
    world.progress();
    EXPECT_EQ(obstacles(world, news, entity), "changed:a;added:s;");

    world.add<C>(entity);
    for (A& a : world.query<A>()) a.value = 1;
    EXPECT_EQ(obstacles(world, news, entity), "ok;added:s;");
    EXPECT_EQ(obstacles(world, set, entity), "new;ok;");
    world.progress();
    EXPECT_EQ(obstacles(world, set, entity), "ok;ok;");
    world.get<A>(entity).value = 2;
    EXPECT_EQ(obstacles(world, set, entity), "changed;ok;");
}

TEST_F(Probing, AWaitNamesWhatTheTwoSystemsShare) {
    world.set_resource(Score{});
    world.name_resource<Score>("score");
    world.spawn(A{}, B{});
    world.system("Alone", [](World&) {});
    const Entity writer = world.system("Writer", [](A&, const B&) {});
    world.system("Scorer", [](Res<Score>) {});
    const Entity reader = world.system("Reader", [](const A&, const B&, Res<const Score>) {});
    world.flush(OnUpdate);
    const Entity late = world.system("Late", [](A&) {});

    EXPECT_EQ(waits_of(world, writer).whole_world_system, "Alone");
    const Waits waits = waits_of(world, reader);
    ASSERT_EQ(waits.systems.size(), 2);
    EXPECT_EQ(waits.systems[0].system, "Writer");
    EXPECT_THAT(waits.systems[0].over, ElementsAre(testing::FieldsAre(Contended::Kind::Component, "a", true, false)));
    EXPECT_THAT(waits.systems[1].over,
                ElementsAre(testing::FieldsAre(Contended::Kind::Resource, "score", true, false)));
    EXPECT_THAT(waits_of(world, late), testing::FieldsAre(IsEmpty(), "", "flush()"));
}

} // namespace
} // namespace orrery::test::probing
