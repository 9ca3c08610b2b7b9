// position += velocity * dt, as a per-entity system on one thread, against one loop over two arrays.
#include "array.hpp"
#include "components.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <memory>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t rows_a_round = 20'000'000;

[[gnu::noinline]] void move_all(Position* __restrict positions, const Velocity* __restrict velocities,
                                std::size_t count, float dt) {
    for (std::size_t i = 0; i < count; ++i) move(positions[i], velocities[i], dt);
}

template <int n>
struct Marker {};

/// Spreads entities over 2 to the power of `sizeof...(n)` tables.
template <int... n>
void mark(World& world, Entity entity, std::size_t table, std::integer_sequence<int, n...>) {
    (((table >> n & 1) != 0 ? world.add<Marker<n>>(entity) : void()), ...);
}

Sides iterate(std::size_t count, std::size_t tables) {
    const std::size_t frames = rows_a_round / count;
    const auto world = std::make_shared<World>();
    world->set_threads(1);
    world->system("Move", [](Position& position, const Velocity& velocity, Dt dt) { move(position, velocity, dt); });
    Array<Position> positions;
    Array<Velocity> velocities;
    for (std::size_t i = 0; i < count; ++i) {
        mark(*world, world->spawn(position_of(i), velocity_of(i)), i % tables, std::make_integer_sequence<int, 8>());
        positions.push_back(position_of(i));
        velocities.push_back(velocity_of(i));
    }

    return {[=] {
                const double time = time_each(frames * count, [&] {
                    for (std::size_t frame = 0; frame < frames; ++frame) world->progress(frame_dt);
                });
                return Sample{time, digest_all(world->query<const Position>())};
            },
            [=]() mutable {
                const double time = time_each(frames * count, [&] {
                    for (std::size_t frame = 0; frame < frames; ++frame)
                        move_all(positions.data(), velocities.data(), count, frame_dt);
                });
                return Sample{time, digest_all(positions)};
            }};
}

} // namespace

void add_iterate(Workloads& all) {
    all.push_back({"iterate_10k", "ns an entity", "arrays", 0.92, [] { return iterate(10'000, 1); }});
    all.push_back({"iterate_1m", "ns an entity", "arrays", 0.95, [] { return iterate(1'000'000, 1); }});
    all.push_back({"fragmented", "ns an entity", "one pair of arrays", 0.8, [] { return iterate(100'000, 256); }});
}

} // namespace bench
