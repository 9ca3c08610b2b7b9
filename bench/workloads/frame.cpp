// Seven light systems on four equal tables, against the same seven as loops over arrays, one after another.
#include "array.hpp"
#include "components.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <algorithm>
#include <array>
#include <memory>

namespace bench {
namespace {

using namespace orrery;

struct Sprite {
    std::uint32_t picture;
    float depth;
};
struct Damage {
    float attack, defense;
};
struct Data {
    std::uint32_t random, ticks;
    float bias, gain;
};

void step_data(Data& data) {
    data.random ^= data.random << 13;
    data.random ^= data.random >> 17;
    data.random ^= data.random << 5;
    ++data.ticks;
}

void steer(Velocity& velocity, const Position& position, const Data& data) {
    const float push = static_cast<float>(static_cast<std::int32_t>(data.random & 255)) * data.gain + data.bias;
    velocity.x = velocity.x * 0.5F + (push - position.x * 0.01F);
    velocity.y = velocity.y * 0.5F + (push - position.y * 0.01F);
    velocity.z = velocity.z * 0.5F + (push - position.z * 0.01F);
}

void regenerate(Health& health, float dt) {
    health.current = std::min(health.current + 5 * dt, health.max);
}

void apply_damage(Health& health, const Damage& damage, float dt) {
    health.current = std::max(health.current - (damage.attack - damage.defense) * dt, 0.0F);
}

void show_health(Sprite& sprite, const Health& health) {
    sprite.picture = health.current < 0.5F * health.max ? 1 : 2;
}

void show_position(Sprite& sprite, const Position& position) {
    sprite.depth = position.y + position.z;
}

/// The arrays of one table. Those of components that it lacks are empty.
struct Arrays {
    Array<Position> positions;
    Array<Velocity> velocities;
    Array<Sprite> sprites;
    Array<Health> healths;
    Array<Damage> damages;
    Array<Data> data;
};

template <class F, class... Ts>
[[gnu::noinline]] void loop(F body, std::size_t count, Ts* __restrict... arrays) {
    for (std::size_t i = 0; i < count; ++i) body(arrays[i]...);
}

template <class F, class... Ts>
void each_table(std::array<Arrays, 4>& tables, F body, Array<Ts> Arrays::*... members) {
    for (Arrays& table : tables) loop(body, std::min({(table.*members).size()...}), (table.*members).data()...);
}

void array_frame(std::array<Arrays, 4>& tables, float dt) {
    each_table(
        tables, [dt](Position& p, const Velocity& v) { move(p, v, dt); }, &Arrays::positions, &Arrays::velocities);
    each_table(tables, [](Data& d) { step_data(d); }, &Arrays::data);
    each_table(
        tables, [](Velocity& v, const Position& p, const Data& d) { steer(v, p, d); }, &Arrays::velocities,
        &Arrays::positions, &Arrays::data);
    each_table(tables, [dt](Health& h) { regenerate(h, dt); }, &Arrays::healths);
    each_table(
        tables, [dt](Health& h, const Damage& d) { apply_damage(h, d, dt); }, &Arrays::healths, &Arrays::damages);
    each_table(tables, [](Sprite& s, const Health& h) { show_health(s, h); }, &Arrays::sprites, &Arrays::healths);
    each_table(tables, [](Sprite& s, const Position& p) { show_position(s, p); }, &Arrays::sprites, &Arrays::positions);
}

void add_systems(World& world) {
    world.system("Move", [](Position& p, const Velocity& v, Dt dt) { move(p, v, dt); }).multi_threaded();
    world.system<step_data>("StepData").multi_threaded();
    world.system<steer>("Steer").multi_threaded();
    world.system("Regenerate", [](Health& h, Dt dt) { regenerate(h, dt); }).multi_threaded();
    world.system("ApplyDamage", [](Health& h, const Damage& d, Dt dt) { apply_damage(h, d, dt); }).multi_threaded();
    world.system<show_health>("ShowHealth").multi_threaded();
    world.system<show_position>("ShowPosition").multi_threaded();
}

void populate(World& world, std::array<Arrays, 4>& tables, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t kind = i * 4 / count;
        const Position position = position_of(i);
        const Velocity velocity = velocity_of(i);
        const Health health{static_cast<float>(i % 100), 100};
        const Damage damage{static_cast<float>(i % 13), 2};
        const Data data{static_cast<std::uint32_t>(i) + 1, 0, 0.5F, 0.01F};
        if (kind == 0) world.spawn(position, velocity, Sprite{}, data);
        if (kind == 1) world.spawn(position, velocity, Sprite{}, health, data);
        if (kind == 2) world.spawn(position, velocity, Sprite{}, health, damage);
        if (kind == 3) world.spawn(position, velocity, Sprite{}, health, damage, data);

        Arrays& table = tables[kind];
        table.positions.push_back(position);
        table.velocities.push_back(velocity);
        table.sprites.push_back({});
        if (kind != 0) table.healths.push_back(health);
        if (kind >= 2) table.damages.push_back(damage);
        if (kind != 2) table.data.push_back(data);
    }
}

Sides frame(std::size_t count, unsigned threads) {
    const std::size_t frames = std::max<std::size_t>(5'000'000 / count, 1);
    const auto world = std::make_shared<World>();
    const auto tables = std::make_shared<std::array<Arrays, 4>>();
    world->set_threads(threads);
    add_systems(*world);
    populate(*world, *tables, count);

    return {[=] {
                const double time = time_each(frames * count, [&] {
                    for (std::size_t i = 0; i < frames; ++i) world->progress(frame_dt);
                });
                return Sample{time, digest_all(world->query<const Position>()) +
                                        digest_all(world->query<const Sprite>()) +
                                        digest_all(world->query<const Health>())};
            },
            [=] {
                const double time = time_each(frames * count, [&] {
                    for (std::size_t i = 0; i < frames; ++i) array_frame(*tables, frame_dt);
                });
                std::uint64_t sum = 0;
                for (const Arrays& table : *tables)
                    sum += digest_all(table.positions) + digest_all(table.sprites) + digest_all(table.healths);
                return Sample{time, sum};
            }};
}

} // namespace

void add_frame(Workloads& all) {
    add_at_three_sizes(all, {"frame", "ns an entity", "arrays, system after system", 1.25},
                       [](std::size_t count) { return frame(count, 1); });
    all.push_back(
        {"frame_threads", "ns an entity", "those arrays, on one thread", 2.2, [] { return frame(1'000'000, 2); }});
}

} // namespace bench
