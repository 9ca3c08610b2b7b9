// Making a million entities with three components in a new world, and the memory that they take.
#include "components.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <entt/entity/registry.hpp>
#include <unistd.h>

#include <fstream>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t million = 1'000'000;

void create_in(World& world, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) world.spawn(position_of(i), velocity_of(i), Health{100, 100});
}

void create_in(entt::registry& registry, std::size_t count) {
    auto& entities = registry.storage<entt::entity>();
    auto& positions = registry.storage<Position>();
    auto& velocities = registry.storage<Velocity>();
    auto& healths = registry.storage<Health>();
    for (std::size_t i = 0; i < count; ++i) {
        const entt::entity entity = entities.generate();
        positions.emplace(entity, position_of(i));
        velocities.emplace(entity, velocity_of(i));
        healths.emplace(entity, Health{100, 100});
    }
}

std::uint64_t checksum(World& world) {
    return digest_all(world.query<const Position>()) + digest_all(world.query<const Velocity>()) +
           digest_all(world.query<const Health>());
}

std::uint64_t checksum(entt::registry& registry) {
    return digest_all(registry.storage<Position>()) + digest_all(registry.storage<Velocity>()) +
           digest_all(registry.storage<Health>());
}

template <class Store>
Sample create(std::size_t count) {
    Store store;
    const double time = time_each(count, [&] { create_in(store, count); });
    return {time, checksum(store)};
}

/// Anonymous memory, which leaves out the pages of the program itself.
double resident_bytes() {
    double size = 0;
    double resident = 0;
    double shared = 0;
    std::ifstream("/proc/self/statm") >> size >> resident >> shared;
    return (resident - shared) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

template <class Store>
Sample memory() {
    return isolated([] {
        const double before = resident_bytes();
        Store store;
        create_in(store, million);
        return Sample{(resident_bytes() - before) / million, checksum(store)};
    });
}

} // namespace

void add_create(Workloads& all) {
    all.push_back(
        {"create", "ns an entity", "EnTT, cached storages", 3,
         [] { return Sides{[] { return create<World>(million); }, [] { return create<entt::registry>(million); }}; }});
    all.push_back({"memory", "B an entity", "EnTT", 1.15, [] { return Sides{memory<World>, memory<entt::registry>}; }});
}

} // namespace bench
