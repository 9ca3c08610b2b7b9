// The first promise: on any number of threads, a frame equals running its systems one by one.
#include "random_pipeline.hpp"

#include <orrery/ecs/probe.hpp>

#include <gtest/gtest.h>

#include <optional>

namespace orrery::test {
namespace {

using detail::combine;

constexpr int frames = 6;

template <class F, int... n>
void for_each_kind(const F& function, std::integer_sequence<int, n...>) {
    (function(Value<n>{}), ...);
}
template <class F>
void for_each_kind(const F& function) {
    for_each_kind(function, std::make_integer_sequence<int, kinds>());
}

void populate(World& world, std::uint64_t seed) {
    Random random(seed);
    world.set_seed(seed);
    world.set_resource(Total{});
    for (int i = 0; i < 150; ++i) {
        const Entity entity = world.spawn(Link{{1 + random.below(150), 0}});
        for_each_kind([&]<class V>(V) {
            if (random.chance(0.55)) world.add(entity, V{random()});
        });
    }
}

/// Every id and value in the order of iteration, and the ids to come.
std::vector<std::uint64_t> state_of(World& world) {
    std::vector<std::uint64_t> state{world.resource<Total>().bits};
    for (auto [entity, link] : world.query<Entity, const Link*>()) {
        state.insert(state.end(), {entity.bits(), link ? link->target.bits() : 0});
        for_each_kind([&]<class V>(V) { state.push_back(world.has<V>(entity) ? world.get<const V>(entity).bits : 0); });
    }
    for (const Entity next : world.spawn_batch(300)) state.push_back(next.bits());
    return state;
}

std::vector<std::uint64_t> run_plainly(const std::vector<Recipe>& recipes, std::uint64_t seed) {
    World world;
    populate(world, seed);
    std::vector<std::function<void()>> queue;
    unsigned declared = 0;
    const auto sync = [&] {
        for (const auto& command : std::exchange(queue, {})) command();
        declared = 0;
    };
    for (std::uint64_t frame = 1; frame <= frames; ++frame) {
        for (const Phase phase : {PreUpdate, OnUpdate, PostUpdate}) {
            for (const Recipe& recipe : recipes) {
                if (recipe.phase != phase) continue;
                if (recipe.flush_before || (recipe.uses & declared) != 0) sync();
                declared |= recipe.declares;
                const std::uint64_t key = combine(combine(combine(seed, frame), detail::hash_text(recipe.name)), 0);
                recipe.run_plainly({world, queue, RandomStreams(key)});
            }
            sync();
        }
    }
    return state_of(world);
}

std::vector<std::uint64_t> run_scheduled(const std::vector<Recipe>& recipes, std::uint64_t seed, unsigned threads,
                                         Probe& probe, bool stepped = false) {
    World world;
    std::optional<FrameProbe> stepper;
    if (stepped) stepper.emplace(world);
    world.set_threads(threads);
    world.set_grain(0);
    if (seed % 2 == 0) world.set_tracer(&probe); // not always, as its lock could hide a race
    populate(world, seed);
    for (std::size_t i = 0; i < recipes.size(); ++i) {
        const Recipe& recipe = recipes[i];
        if (recipe.flush_before) world.flush(recipe.phase);
        recipe.add(world, recipe.name, [&probe, i] { probe.visit(i); }).phase(recipe.phase);
    }
    for (int frame = 0; frame < frames; ++frame) world.progress();
    return state_of(world);
}

class RandomPipelines : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomPipelines, EqualAPlainSerialRun) {
    const unsigned threads = GetParam();
    Probe probe;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const std::vector<Recipe> recipes = random_recipes(random);
        ASSERT_EQ(run_scheduled(recipes, seed, threads, probe), run_plainly(recipes, seed)) << "seed " << seed;
    }
    EXPECT_GT(probe.fused_spans, 20);
    EXPECT_EQ(probe.systems_overlapped > 0, threads > 1);
    EXPECT_EQ(probe.slices_overlapped > 0, threads > 1);
}

TEST(RandomPipelinesUnderAProbe, EqualAPlainSerialRun) {
    Probe probe;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const std::vector<Recipe> recipes = random_recipes(random);
        ASSERT_EQ(run_scheduled(recipes, seed, 3, probe, true), run_plainly(recipes, seed)) << "seed " << seed;
    }
    EXPECT_EQ(probe.fused_spans + probe.systems_overlapped + probe.slices_overlapped, 0);
}

INSTANTIATE_TEST_SUITE_P(Threads, RandomPipelines, ::testing::Values(1, 2, 3, 8, 16),
                         ::testing::PrintToStringParamName());

} // namespace
} // namespace orrery::test
