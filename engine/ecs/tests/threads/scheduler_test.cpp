#include "fixtures.hpp"

#include <chrono>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <numeric>
#include <set>
#include <thread>

namespace orrery::test {
namespace {

using namespace std::chrono_literals;

/// Holds each thread until so many have arrived. It gives up after a long while, so that a test fails and does not
/// hang.
class Meeting {
public:
    explicit Meeting(std::size_t threads) : wanted_(threads) {}

    void arrive() {
        std::unique_lock lock(mutex_);
        threads_.insert(std::this_thread::get_id());
        all_here_.notify_all();
        missed_ = missed_ || !all_here_.wait_for(lock, 20s, [&] { return threads_.size() >= wanted_; });
    }
    bool met() const { return !missed_ && threads_.size() >= wanted_; }

private:
    std::size_t wanted_;
    std::mutex mutex_;
    std::condition_variable all_here_;
    std::set<std::thread::id> threads_;
    bool missed_ = false;
};

struct Spans final : Tracer {
    void record(const TraceSpan& span) override {
        names.insert(std::string(span.name));
        threads.insert(span.thread);
        rows += span.rows;
        EXPECT_LE(span.begin, span.end);
    }

    std::set<std::string> names;
    std::set<unsigned> threads;
    std::size_t rows = 0;
};

class Scheduler : public ::testing::Test {
protected:
    Scheduler() {
        world.set_threads(4);
        world.set_grain(0);
    }

    World world;
};

TEST_F(Scheduler, RunsSystemsThatDoNotConflictAtOnce) {
    world.set_grain(20e-6);
    world.spawn(A{}, B{});
    world.spawn(A{}, C{});
    Meeting meeting(3);
    world.system("WithB", [&](A&, With<B>, Commands<> commands) { commands.spawn(), meeting.arrive(); }).thread_safe();
    world.system("WithC", [&](A&, With<C>, Commands<> commands) { commands.spawn(), meeting.arrive(); }).thread_safe();
    world.system("OnlyB", [&](B&) { meeting.arrive(); });
    world.progress();
    EXPECT_TRUE(meeting.met());
}

TEST_F(Scheduler, SplitsTheRowsOfAMultiThreadedSystemAndVisitsEachOnce) {
    world.spawn_batch(1001, A{});
    world.spawn_batch(7, A{}, B{});
    Meeting meeting(4);
    Spans spans;
    world.set_tracer(&spans);
    world
        .system("Bump",
                [&](std::span<A> rows) {
                    meeting.arrive();
                    for (A& a : rows) ++a.value;
                })
        .multi_threaded();
    world.progress();
    EXPECT_TRUE(meeting.met());
    for (const A& a : world.query<const A>()) ASSERT_EQ(a.value, 1);
    EXPECT_THAT(spans.threads, ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(spans.names, ElementsAre("Bump"));
    EXPECT_EQ(spans.rows, 1008U);
}

TEST_F(Scheduler, KeepsRowsInOrderWhenTheyReadEachOther) {
    Entity last = world.spawn(A{});
    for (int i = 0; i < 2000; ++i) last = world.spawn(A{}, Parent{last});
    world
        .system("Depth", [](A& a, const Parent& parent,
                            SubWorld<const A> others) { a.value = others.get<const A>(parent.entity).value + 1; })
        .multi_threaded();
    world.progress();
    EXPECT_EQ(world.get<A>(last).value, 2000);
}

TEST_F(Scheduler, OrdersTwoWritersThatShareATableAcrossOneThatDoesNot) {
    const Entity shared = world.spawn(A{1}, B{});
    world.spawn(A{}, C{});
    world.system("First", [](A& a, With<B>) { std::this_thread::sleep_for(2ms), a.value *= 2; });
    world.system("Between", [](A&, With<C>) {});
    world.system("Last", [](A& a, With<B>) { a.value += 1; });
    for (int i = 0; i < 10; ++i) world.progress();
    EXPECT_EQ(world.get<A>(shared).value, 2047);
}

TEST_F(Scheduler, KeepsSystemsThatCaptureOrAskOnTheMainThreadInOrder) {
    static std::thread::id asked;
    std::vector<int> order;
    std::set<std::thread::id> threads;
    for (int i = 0; i < 20; ++i) {
        world.system("Free" + std::to_string(i), [] { std::this_thread::sleep_for(100us); });
        world.system("Capture" + std::to_string(i), [&, i] {
            order.push_back(i);
            threads.insert(std::this_thread::get_id());
        });
    }
    world.system("Ask", [] { asked = std::this_thread::get_id(); }).main_thread();
    world.progress();
    std::vector<int> expected(20);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(order, expected);
    EXPECT_THAT(threads, ElementsAre(std::this_thread::get_id()));
    EXPECT_EQ(asked, std::this_thread::get_id());
}

TEST_F(Scheduler, KeepsWorkBelowTheGrainOnOneThread) {
    world.set_grain(100); // so that no pause of this machine makes a system look long
    world.spawn_batch(10, A{});
    for (int i = 0; i < 100; ++i) world.system("Tiny" + std::to_string(i), [](const A&) {}).multi_threaded();
    world.progress();
    Spans spans;
    world.set_tracer(&spans);
    for (int i = 0; i < 50; ++i) world.progress();
    EXPECT_THAT(spans.threads, ElementsAre(0));
}

TEST_F(Scheduler, SharesWorkOutAgainOnceItHasGrown) {
    world.set_grain(1e-3);
    world.system("Slow", [](const A&) { std::this_thread::sleep_for(1ms); }).multi_threaded();
    for (int i = 0; i < 20; ++i) world.progress();
    world.spawn_batch(20, A{});
    Spans spans;
    world.set_tracer(&spans);
    for (int i = 0; i < 1000 && spans.threads.size() < 2; ++i) world.progress();
    EXPECT_GE(spans.threads.size(), 2U);
}

TEST_F(Scheduler, LetsIdleWorkersSleep) {
    world.set_threads(2);
    world.spawn_batch(100, A{});
    world.system("Bump", [](A& a) { ++a.value; }).multi_threaded();
    world.progress();
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(300ms);
    // Processor time, which a busy machine can only lower: a spinning worker would use all 300 ms.
    EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 10);
}

TEST(SpawnAndDespawnInOneFrame, LeaveTheCountUnchanged) {
    for (const unsigned threads : {1U, 8U}) {
        World world;
        world.set_threads(threads);
        world.set_grain(0);
        world.spawn_batch(500, A{});
        world.system("Churn", [](const A&, Commands<> commands) { commands.despawn(commands.spawn(A{})); })
            .multi_threaded();
        for (int frame = 0; frame < 20; ++frame) {
            world.progress();
            ASSERT_EQ(world.size(), 500U);
        }
    }
}

TEST(Exceptions, ReachTheCallerWithTheSystemsNameAndLeaveTheWorldValid) {
    for (const unsigned threads : {1U, 8U}) {
        World world;
        world.set_threads(threads);
        world.set_grain(0);
        for (int i = 0; i < 100; ++i) world.spawn(A{i});
        world.system("Before", [](Commands<> commands) { std::this_thread::sleep_for(2ms), commands.spawn(B{}); });
        const Entity thrower = world
                                   .system("Thrower",
                                           [](const A& a, Commands<> commands) {
                                               commands.spawn(Counted()).id();
                                               if (a.value % 30 == 29)
                                                   throw std::out_of_range("row " + std::to_string(a.value));
                                           })
                                   .multi_threaded();
        world.system("After", [](Commands<> commands) { commands.spawn(C{}, Counted()); });

        try {
            world.progress();
            ADD_FAILURE() << "nothing was thrown";
        } catch (const SystemError& error) {
            EXPECT_STREQ(error.what(), "system 'Thrower': row 29");
            EXPECT_EQ(error.system(), "Thrower");
            EXPECT_THROW(error.rethrow_nested(), std::out_of_range);
        }
        EXPECT_EQ(world.size(), 101U);
        EXPECT_EQ(Counted::live, 0);

        world.despawn(thrower);
        world.progress();
        EXPECT_EQ(world.size(), 103U);
    }
}

TEST_F(Scheduler, LendsItsWorkersToASystem) {
    Meeting meeting(4);
    std::vector<int> visits(1000);
    world.system("Idle", [] {});
    world
        .system("Spread",
                [&](Workers workers) {
                    workers.parallel_for(visits.size(), 64, [&](std::size_t begin, std::size_t end) {
                        meeting.arrive();
                        for (std::size_t i = begin; i < end; ++i) ++visits[i];
                    });
                })
        .thread_safe();
    world.progress();
    EXPECT_TRUE(meeting.met());
    EXPECT_THAT(visits, ::testing::Each(1));

    const auto throwing = [](std::size_t begin, std::size_t) { throw Error(std::to_string(begin)); };
    EXPECT_EQ(error_of([&] { world.workers().parallel_for(100, 1, throwing); }), "0");
}

TEST_F(Scheduler, NotesWritesFromManyThreads) {
    world.spawn_batch(20'000, A{});
    TrackedSet<const A> set(world);
    set.apply();
    world
        .system("Some",
                [](Entity entity, Mut<A> a) {
                    if (entity.index() % 7 == 0) ++a.write().value;
                })
        .multi_threaded();
    world.progress();
    set.apply();
    EXPECT_EQ(set.changed().size(), 20'000U / 7);
}

TEST_F(Scheduler, TakesFrom1To256Threads) {
    EXPECT_THAT(error_of([&] { world.set_threads(0); }), HasSubstr("256"));
    EXPECT_THAT(error_of([&] { world.set_threads(257); }), HasSubstr("256"));
    world.set_threads(256);
    const Entity entity = world.spawn_batch(1000, A{})[999];
    world.system("Bump", [](A& a) { ++a.value; }).multi_threaded();
    world.progress();
    EXPECT_EQ(world.get<A>(entity).value, 1);
}

} // namespace
} // namespace orrery::test
