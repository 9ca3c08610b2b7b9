#include "fixtures.hpp"

namespace orrery::test {
namespace {

struct Names final : Tracer {
    void record(const TraceSpan& span) override { all.emplace_back(span.name); }
    std::vector<std::string> all;
};

class Fusion : public ::testing::Test {
protected:
    Fusion() {
        world.set_threads(1);
        world.system("First", [](A& a, const B& b) { a.value += b.value; }).multi_threaded();
    }
    template <class F>
    bool fuses(F function) {
        const Entity second = world.system("Second", function).multi_threaded();
        const bool fused = !world.inspect(second).fused_with.empty();
        world.despawn(second);
        return fused;
    }
    std::vector<std::string> traced_frame() {
        Names names;
        world.set_tracer(&names);
        world.progress();
        world.set_tracer(nullptr);
        return names.all;
    }

    World world;
};

TEST_F(Fusion, JoinsNeighboursThatShareAColumnAndMeetOnlyInTheirOwnRows) {
    EXPECT_TRUE(fuses([](const A&, C&, Commands<>, Publish<Tag>, SubWorld<const B>) {}));
    EXPECT_FALSE(fuses([](C&) {}));
    EXPECT_FALSE(fuses([](const B&, C&, SubWorld<const A>) {}));
    EXPECT_FALSE(fuses([](B&, Query<const A>) {}));
    EXPECT_FALSE(fuses([](B&, Lookup<&A::value>) {}));
    EXPECT_FALSE(fuses([](B&, Changed<A>) {}));
    world.flush(OnUpdate);
    EXPECT_FALSE(fuses([](const A&, C&) {}));
}

TEST_F(Fusion, NeverJoinsAPublisherToItsReaderOrTwoThatDrawIds) {
    world.system("Send", [](const A&, Publish<Tag>, Commands<>) {}).multi_threaded();
    EXPECT_FALSE(fuses([](const A&, Events<Tag>) {}));
    EXPECT_FALSE(fuses([](const A&, Commands<>) {}));
}

TEST_F(Fusion, HappensOnceTheRowsOutgrowTheCacheAndGivesTheSameResult) {
    world.system("Double", [](A& a, Without<SparseTag>) { a.value *= 2; }).multi_threaded();
    world
        .system("Copy",
                [](std::span<const A> a, std::span<C> c) {
                    for (std::size_t i = 0; i < a.size(); ++i) c[i].value = a[i].value;
                })
        .multi_threaded();
    world.spawn(A{}, B{1}, C{});
    EXPECT_THAT(traced_frame(), ElementsAre("First", "Double", "Copy"));

    const Batch both = world.spawn_batch(1'500'001, A{1}, B{2}, C{});
    const Batch only_a = world.spawn_batch(1001, A{1});
    world.add<SparseTag>(both[777]);
    EXPECT_THAT(traced_frame(), ElementsAre("First + Double + Copy"));
    for (const Entity entity : both) ASSERT_EQ(world.get<C>(entity).value, entity == both[777] ? 3 : 6);
    for (const Entity entity : only_a) ASSERT_EQ(world.get<A>(entity).value, 2);
}

TEST_F(Fusion, FinishesTheSystemsBeforeOneThatThrows) {
    world.set_grain(0);
    world.spawn_batch(100, A{}, B{1});
    world.system("Fail", [](const A&) { throw Error("no"); }).multi_threaded();
    EXPECT_EQ(error_of([&] { world.progress(); }), "system 'Fail': no");
    for (const A& a : world.query<const A>()) ASSERT_EQ(a.value, 1);
}

} // namespace
} // namespace orrery::test
