#include "fixtures.hpp"

#include <optional>

namespace orrery::test {
namespace {

struct Ping {
    int value = 0;
};
struct Pong {
    std::string text;
};

std::vector<int> values_of(const Events<Ping>& events) {
    std::vector<int> values;
    for (const Ping& ping : events) values.push_back(ping.value);
    return values;
}

class EventFlow : public ::testing::Test {
protected:
    /// Publishes the frame's number.
    SystemBuilder publisher() {
        return world.system("Send",
                            [](Publish<Ping> send, Res<const Time> time) { send({static_cast<int>(time->frame)}); });
    }
    SystemBuilder reader(const std::string& name) {
        return world.system(name, [this, name](Events<Ping> pings) {
            for (const Ping& ping : pings) log.push_back(name + std::to_string(ping.value));
        });
    }
    void run(int frames) {
        for (int i = 0; i < frames; ++i) world.progress();
    }

    World world;
    std::vector<std::string> log;
};

TEST_F(EventFlow, ReachesLaterReadersInThisFrameAndEarlierOnesInTheNext) {
    reader("early");
    publisher();
    reader("late");
    run(2);
    EXPECT_THAT(log, ElementsAre("late1", "early1", "late2"));
    EXPECT_THAT(values_of(world.unread_events<Ping>()), ElementsAre(2));
}

TEST_F(EventFlow, ReachesAReaderThatSkipsFramesOnceEach) {
    publisher();
    reader("slow").every(3);
    const Entity paused = reader("paused");
    world.disable(paused);
    run(3);
    world.enable(paused);
    run(1);
    EXPECT_THAT(log, ElementsAre("slow1", "slow2", "slow3", "paused1", "paused2", "paused3", "paused4"));
}

TEST_F(EventFlow, IsBoundedForADisabledReaderAndCompleteForASlowOne) {
    world.system("Flood", [](Publish<Counted> send) {
        for (int i = 0; i < 20'000; ++i) send(Counted(i));
    });
    std::pair<std::size_t, std::uint64_t> idle_got;
    std::size_t slow_got = 0;
    const Entity idle = world.system("Idle", [&](Events<Counted> all) { idle_got = {all.size(), all.missed()}; });
    world.system("Once", [](Events<Counted>) {}).phase(OnStart);
    world.system("NoRows", [](A&, Events<Counted>) {});
    world.system("Slow", [&](Events<Counted> all) { slow_got = all.size(); }).every(10);
    world.disable(idle);
    run(10);
    EXPECT_EQ(slow_got, 200'000U);
    EXPECT_EQ(Counted::live, max_event_backlog);
    world.run(idle);
    EXPECT_EQ(idle_got, std::pair(std::size_t{max_event_backlog}, 200'000 - max_event_backlog));
}

TEST_F(EventFlow, IsNotKeptOnceReadOrWithNobodyToRead) {
    world.publish(Counted());
    EXPECT_EQ(Counted::live, 0);
    world.run(world.system("Send", [](Publish<Counted> send) { send(Counted()); }).manual());
    EXPECT_EQ(Counted::live, 0);
    EventReader<Counted> reader(world);
    world.publish(Counted());
    run(2);
    EXPECT_EQ(reader.read().size(), 1U);
    run(1);
    EXPECT_EQ(Counted::live, 0);
}

TEST_F(EventFlow, StaysPutWhileItsReaderPublishesMore) {
    EventReader<Pong> reader(world);
    world.publish(Pong{"first"});
    for (const Pong& pong : reader.read()) {
        for (int i = 0; i < 1000; ++i) world.publish(pong);
        EXPECT_EQ(pong.text, "first");
    }
    EXPECT_EQ(reader.read().size(), 1000U);
}

TEST_F(EventFlow, OfASystemThatThrewIsDropped) {
    EventReader<Ping> reader(world);
    publisher();
    world.system("Fail", [](Publish<Ping> send) {
        send({-1});
        throw Error("no");
    });
    EXPECT_THROW(run(1), SystemError);
    EXPECT_THAT(values_of(reader.read()), ElementsAre(1));
}

TEST_F(EventFlow, IsListedByName) {
    world.name_event<Pong>("pong");
    const SystemInfo info = world.inspect(world.system("Relay", [](Events<Ping>, Publish<Pong>) {}));
    EXPECT_THAT(info.receives, ElementsAre("orrery::test::Ping"));
    EXPECT_THAT(info.publishes, ElementsAre("pong"));
}

using Callbacks = EventFlow;

TEST_F(Callbacks, RunAtOnceOutsideThePipelineUntilCancelled) {
    {
        const Subscription subscription = world.subscribe<Pong>([&](const Pong& pong) { log.push_back(pong.text); });
        world.publish(Pong{"heard"});
        EXPECT_THAT(log, ElementsAre("heard"));
    }
    world.publish(Pong{"unheard"});
    EXPECT_THAT(log, ElementsAre("heard"));
}

TEST_F(Callbacks, RunAtTheNextSyncPointInSerialOrderAfterItsCommands) {
    world.subscribe<Ping>([&](const Ping&) { log.push_back("ping " + std::to_string(world.size())); }).detach();
    world.subscribe<Pong>([&](const Pong& pong) { log.push_back(pong.text); }).detach();
    world.system("A", [](Publish<Pong> send, Commands<> commands) { send({"a"}), commands.spawn(); });
    publisher();
    world.system("B", [this](World& whole) { whole.publish(Pong{"b"}), log.emplace_back("before the sync"); });
    world.system("C", [this] { log.emplace_back("next phase"); }).phase(PostUpdate);
    run(1);
    EXPECT_THAT(log, ElementsAre("before the sync", "a", "ping 1", "b", "next phase"));
}

TEST_F(Callbacks, KeepTheOrderBetweenTheTypesOfOneSystem) {
    world.set_threads(4);
    world.set_grain(0);
    world.spawn(A{1});
    world.spawn(A{2});
    world.subscribe<Ping>([&](const Ping& ping) { log.push_back(std::to_string(ping.value)); }).detach();
    world.subscribe<Pong>([&](const Pong& pong) { log.push_back(pong.text); }).detach();
    world
        .system("Both",
                [](const A& a, Publish<Ping> ping, Publish<Pong> pong) { pong({"a"}), ping({a.value}), pong({"b"}); })
        .multi_threaded();
    run(1);
    EXPECT_THAT(log, ElementsAre("a", "1", "b", "a", "2", "b"));
}

TEST_F(Callbacks, MayPublishSubscribeAndCancelThemselves) {
    Subscription first;
    Subscription late;
    first = world.subscribe<Ping>([&](const Ping&) {
        first.cancel();
        late = world.subscribe<Ping>([&](const Ping& ping) { log.push_back("late" + std::to_string(ping.value)); });
        world.publish(Ping{2});
    });
    world.subscribe<Ping>([&](const Ping& ping) { log.push_back("second" + std::to_string(ping.value)); }).detach();
    world.publish(Ping{1});
    EXPECT_THAT(log, ElementsAre("second1", "second2", "late2"));
}

TEST_F(Callbacks, ThatThrowNameTheEventAndDoNotStopTheOthers) {
    world.name_event<Ping>("ping");
    world.subscribe<Ping>([](const Ping&) { throw std::runtime_error("ouch"); }).detach();
    world.subscribe<Ping>([&](const Ping&) { log.emplace_back("heard"); }).detach();
    publisher();
    EXPECT_EQ(error_of([&] { run(1); }), "a callback for the event ping: ouch");
    EXPECT_THAT(log, ElementsAre("heard"));
}

TEST(EventHandles, MayOutliveTheirWorld) {
    std::optional<World> world(std::in_place);
    const Subscription subscription = world->subscribe<Ping>([](const Ping&) {});
    EventReader<Ping> reader(*world);
    const Inbox inbox = world->inbox();
    world->publish(Ping{1});
    EXPECT_TRUE(inbox.publish(Counted()));
    world.reset();
    EXPECT_THAT(values_of(reader.read()), ElementsAre(1));
    EXPECT_FALSE(inbox.publish(Counted()));
    EXPECT_EQ(Counted::live, 0);
}

TEST_F(EventFlow, FromTheInboxArrivesBeforeTheFramesFirstSystem) {
    reader("read").phase(OnLoad);
    const Inbox inbox = world.inbox();
    inbox.post([&](World&) { inbox.publish(Ping{2}); }); // comes too late for this frame
    inbox.publish(Ping{1});
    run(1);
    EXPECT_THAT(log, ElementsAre("read1"));
    inbox.post([](World&) { throw Error("bad packet"); });
    inbox.publish(Ping{3});
    EXPECT_EQ(error_of([&] { run(1); }), "work from the inbox: bad packet");
    run(1);
    EXPECT_THAT(log, ElementsAre("read1", "read2", "read3"));
}

} // namespace
} // namespace orrery::test
