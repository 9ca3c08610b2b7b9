#include "fixtures.hpp"

#include <thread>

namespace orrery::test {
namespace {

struct Packet {
    int sender;
    int number;
};

TEST(Inbox, LosesNothingAndKeepsEachThreadsOrder) {
    constexpr int senders = 4;
    constexpr int packets = 2000;
    World world;
    std::vector<int> next(senders);
    int received = 0;
    world.system("Receive", [&](Events<Packet> all) {
        for (const Packet& packet : all) EXPECT_EQ(packet.number, next[packet.sender]++);
        received += static_cast<int>(all.size());
    });
    {
        std::vector<std::jthread> threads(senders);
        for (int sender = 0; sender < senders; ++sender)
            threads[sender] = std::jthread([inbox = world.inbox(), sender] {
                for (int number = 0; number < packets; ++number) inbox.publish(Packet{sender, number});
            });
        for (int frame = 0; frame < 500; ++frame) world.progress();
    }
    world.progress();
    EXPECT_EQ(received, senders * packets);
}

/// Everything that readers of events, sets, filters and an index saw, in order.
std::vector<std::uint64_t> observed_on(unsigned threads) {
    struct Seen {
        std::vector<std::uint64_t> all;
    };
    struct AlsoSeen : Seen {};
    World world;
    world.set_threads(threads);
    world.set_grain(0);
    world.set_resource(Seen{});
    world.set_resource(AlsoSeen{});
    world.spawn_batch(300, A{}, B{});
    world.spawn_batch(300, A{}, C{}, Sparse{});
    std::vector<std::uint64_t> heard;
    world.subscribe<Packet>([&](const Packet& packet) { heard.push_back(packet.number); }).detach();
    world.subscribe<A>([&](const A& a) { heard.push_back(a.value); }).detach();

    const auto scatter = [](Mut<A> a, Random random) {
        if (random.chance(0.1)) a.write().value = static_cast<int>(random.below(5));
    };
    world.system("ScatterB", [=](Mut<A> a, With<B>, Random random) { scatter(a, random); })
        .multi_threaded()
        .thread_safe();
    world.system("ScatterC", [=](Mut<A> a, Without<B>, Random random) { scatter(a, random); })
        .multi_threaded()
        .thread_safe();
    world
        .system("Announce",
                [](Entity entity, Changed<A>, Publish<Packet> send) { send({0, static_cast<int>(entity.index())}); })
        .multi_threaded();
    world
        .system("Count",
                [](Sparse& sparse, Lookup<&A::value> index, Publish<A> send) {
                    send({sparse.value = static_cast<int>(index.count(sparse.value % 5))});
                })
        .multi_threaded();
    world
        .system("Churn",
                [](Entity entity, const A& a, Commands<> commands) {
                    if (a.value == 4) commands.despawn(entity), commands.spawn(A{}, B{});
                })
        .multi_threaded();
    world
        .system("Watch",
                [](Tracked<const A, With<B>> set, Events<Packet> packets, Res<Seen> seen) {
                    for (const auto& rows : {set.added(), set.changed(), set.removed()})
                        for (auto [entity, a] : rows) seen->all.push_back(entity.bits() * 5 + a.value);
                    for (const Packet& packet : packets) seen->all.push_back(packet.number);
                })
        .filter(!equals<&A::value>(2));
    world
        .system("WatchSparse",
                [](Tracked<const Sparse> set, Lookup<&A::value> index, Res<AlsoSeen> seen) {
                    seen->all.insert(seen->all.end(), {set.changed().size(), index.find(3).bits()});
                })
        .every(2);

    for (int frame = 0; frame < 30; ++frame) world.progress();
    for (const Seen* seen : {&world.resource<Seen>(), static_cast<Seen*>(&world.resource<AlsoSeen>())})
        heard.insert(heard.end(), seen->all.begin(), seen->all.end());
    return heard;
}

TEST(EventsAndTrackedSets, ComeInOneOrderOnAnyNumberOfThreads) {
    const std::vector<std::uint64_t> serial = observed_on(1);
    EXPECT_GT(serial.size(), 10'000U);
    for (const unsigned threads : {2U, 3U, 8U, 16U}) EXPECT_TRUE(observed_on(threads) == serial) << threads;
}

} // namespace
} // namespace orrery::test
