// Making a million entities with three components in a new world, and the memory that they take.
#include "components.hpp"
#include "registry.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <unistd.h>

#include <fstream>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t million = 1'000'000;

void create_in(World& world, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) world.spawn(position_of(i), velocity_of(i), Health{100, 100});
}

template <class Id>
void create_in(entt::basic_registry<Id>& registry, std::size_t count) {
    auto& entities = registry.template storage<Id>();
    auto& positions = registry.template storage<Position>();
    auto& velocities = registry.template storage<Velocity>();
    auto& healths = registry.template storage<Health>();
    for (std::size_t i = 0; i < count; ++i) {
        const Id entity = entities.generate();
        positions.emplace(entity, position_of(i));
        velocities.emplace(entity, velocity_of(i));
        healths.emplace(entity, Health{100, 100});
    }
}

void create_bulk_in(World& world) {
    world.spawn_batch(million, Position{1, 2, 3}, Velocity{4, 5, 6}, Health{100, 100});
}

void create_bulk_in(entt::registry& registry) {
    std::vector<entt::entity> entities(million);
    registry.storage<entt::entity>().reserve(million);
    registry.create(entities.begin(), entities.end());
    const auto insert = [&]<class T>(const T& value) {
        auto& storage = registry.storage<T>();
        storage.reserve(million);
        storage.insert(entities.begin(), entities.end(), value);
    };
    insert(Position{1, 2, 3});
    insert(Velocity{4, 5, 6});
    insert(Health{100, 100});
}

std::uint64_t checksum(World& world) {
    return digest_all(world.query<const Position>()) + digest_all(world.query<const Velocity>()) +
           digest_all(world.query<const Health>());
}

template <class Id>
std::uint64_t checksum(entt::basic_registry<Id>& registry) {
    return digest_all(registry.template storage<Position>()) + digest_all(registry.template storage<Velocity>()) +
           digest_all(registry.template storage<Health>());
}

template <class Store>
Sample create(std::size_t count) {
    Store store;
    const double time = time_each(count, [&] { create_in(store, count); });
    return {time, checksum(store)};
}

template <class Store>
Sample create_bulk() {
    Store store;
    const double time = time_each(million, [&] { create_bulk_in(store); });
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
    add_at_three_sizes(all, {"create", "ns an entity", "EnTT, cached storages", 3}, [](std::size_t count) {
        const auto baseline = needs_wide_ids(count) ? create<WideRegistry> : create<entt::registry>;
        return Sides{[count] { return create<World>(count); }, [count, baseline] { return baseline(count); }};
    });
    all.push_back({"create_bulk", "ns an entity", "EnTT insert", 8,
                   [] { return Sides{create_bulk<World>, create_bulk<entt::registry>}; }});
    all.push_back(
        {"memory", "B an entity", "EnTT", 1.15, [] { return Sides{memory<World>, memory<entt::registry>}; }, false});
}

} // namespace bench
