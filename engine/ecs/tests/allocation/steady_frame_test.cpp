// A program of its own, as it replaces the global allocator to count its calls.
#include "fixtures.hpp"

#include <cstdlib>

namespace {
std::atomic<std::size_t> allocations = 0;
}

// Not inlined, or GCC takes the pair for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* const memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace orrery::test {
namespace {

struct Bullet {
    int age = 0;
};
struct Hit {
    Entity bullet;
};
struct Depth {
    int value = 0;
};

/// Something of every kind that a frame can do, at a size that stops growing.
void add_game(World& world) {
    world.set_resource(C{});
    const Entity root = world.spawn(B{});
    for (int i = 0; i < 3000; ++i) world.spawn(A{i}, B{1}, Parent{root});

    world.system("Add", [](A& a, const B& b) { a.value += b.value; }).multi_threaded();
    world.system("Wrap", [](A& a, Random random) { a.value = int(random.below(100)); }).multi_threaded();
    world.system("Fire", [](Commands<Adds<Bullet>> commands) {
        for (int i = 0; i < 50; ++i) commands.spawn(Bullet{});
        commands.spawn_batch(20, Bullet{});
        commands.add(commands.spawn(Bullet{}), Sparse{});
    });
    world
        .system("Age",
                [](Entity entity, Bullet& bullet, Commands<> commands, Publish<Hit> hit) {
                    if (++bullet.age == 2) commands.add<Tag>(entity);
                    if (bullet.age < 4) return;
                    hit({entity});
                    commands.despawn(entity);
                })
        .multi_threaded();
    world.system("Score", [](Events<Hit> hits, Res<C> score) { score->value += int(hits.size()); }).every(2);
    world.system("Watch", [](Tracked<const Bullet> bullets, Res<C> score) {
        for (auto [entity, bullet] : bullets.removed()) score->value += bullet.age;
    });
    world.system("Notice", [](const A&, Changed<A>) {}).phase(FixedUpdate);
    world.system("Nest", [](Cascade<A, Depth> tree) {
        tree.update([](const Depth& above, const A& a) { return Depth{above.value + a.value}; });
    });
    world.system("Share", [](Workers workers) { workers.parallel_for(100, 10, [](std::size_t, std::size_t) {}); });
    world.system("Direct", [](World& all) {
        for (const Entity entity : all.query<Entity, With<Sparse>>()) {
            all.remove<Sparse>(entity);
            all.spawn(Bullet{});
        }
    });
}

class SteadyFrames : public ::testing::TestWithParam<unsigned> {};

TEST_P(SteadyFrames, AllocateNothing) {
    World world;
    world.set_threads(GetParam());
    world.set_grain(0); // so that the work is fused and shared, and alike in every frame
    add_game(world);
    int heard = 0;
    const Subscription subscription = world.subscribe<Hit>([&](const Hit&) { ++heard; });
    const std::size_t at_first = allocations;
    for (int frame = 0; frame < 50; ++frame) world.progress();
    const std::size_t once_warm = allocations;
    for (int frame = 0; frame < 300; ++frame) world.progress();

    EXPECT_EQ(allocations - once_warm, 0U);
    EXPECT_GT(once_warm, at_first);
    EXPECT_GT(heard, 300 * 50);
}

INSTANTIATE_TEST_SUITE_P(Threads, SteadyFrames, ::testing::Values(1, 4), ::testing::PrintToStringParamName());

} // namespace
} // namespace orrery::test
