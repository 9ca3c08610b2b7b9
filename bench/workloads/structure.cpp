// Structural changes and look-ups, one entity at a time, against EnTT.
#include "components.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <entt/entity/registry.hpp>

#include <memory>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t million = 1'000'000;
constexpr std::size_t some = 100'000;

struct SparseHealth {
    static constexpr Storage storage = Storage::Sparse;
    float current, max;
};

std::vector<Entity> populate(World& world, std::size_t count) {
    std::vector<Entity> entities(count);
    for (std::size_t i = 0; i < count; ++i) entities[i] = world.spawn(position_of(i), velocity_of(i));
    return entities;
}

std::vector<entt::entity> populate(entt::registry& registry, std::size_t count) {
    std::vector<entt::entity> entities(count);
    registry.create(entities.begin(), entities.end());
    for (std::size_t i = 0; i < count; ++i) {
        registry.emplace<Position>(entities[i], position_of(i));
        registry.emplace<Velocity>(entities[i], velocity_of(i));
    }
    return entities;
}

template <class T>
std::vector<T> shuffled(std::vector<T> values) {
    Random random(1);
    for (std::size_t i = values.size(); i > 1; --i)
        std::swap(values[i - 1], values[random.below(static_cast<std::uint32_t>(i))]);
    return values;
}

/// A store with entities in it, which lasts for all the rounds of one side.
template <class Store>
struct Populated {
    explicit Populated(std::size_t count) : entities(populate(store, count)) {}

    Store store;
    decltype(populate(std::declval<Store&>(), 0)) entities;
};

// One survivor is left, so that the checksum shows that the right ones went.
Sides destroy() {
    return {[] {
                World world;
                const auto entities = shuffled(populate(world, million + 1));
                world.add_all(world.query<With<Position>>(), Health{});
                const double time = time_each(million, [&] {
                    for (std::size_t i = 0; i < million; ++i) world.despawn(entities[i]);
                });
                return Sample{time, digest_all(world.query<const Position>())};
            },
            [] {
                entt::registry registry;
                const auto in_order = populate(registry, million + 1);
                registry.insert<Health>(in_order.begin(), in_order.end());
                const auto entities = shuffled(in_order);
                const double time = time_each(million, [&] {
                    for (std::size_t i = 0; i < million; ++i) registry.destroy(entities[i]);
                });
                return Sample{time, digest_all(registry.storage<Position>())};
            }};
}

template <class T>
Sides add_remove() {
    return {[state = std::make_shared<Populated<World>>(some)] {
                World& world = state->store;
                const double adding = time_each(2 * some, [&] {
                    for (const Entity entity : state->entities) world.add(entity, T{1, 2});
                });
                const std::uint64_t sum = digest_all(world.query<const T>());
                const double removing = time_each(2 * some, [&] {
                    for (const Entity entity : state->entities) world.remove<T>(entity);
                });
                return Sample{adding + removing, sum + world.query<const T>().size()};
            },
            [state = std::make_shared<Populated<entt::registry>>(some)] {
                auto& storage = state->store.storage<T>();
                const double adding = time_each(2 * some, [&] {
                    for (const entt::entity entity : state->entities) storage.emplace(entity, T{1, 2});
                });
                const std::uint64_t sum = digest_all(storage);
                const double removing = time_each(2 * some, [&] {
                    for (const entt::entity entity : state->entities) storage.erase(entity);
                });
                return Sample{adding + removing, sum + storage.size()};
            }};
}

Sides add_bulk() {
    return {[state = std::make_shared<Populated<World>>(some)] {
                World& world = state->store;
                const auto all = world.query<With<Position>>();
                const double time = time_each(some, [&] { world.add_all(all, Health{1, 2}); });
                const std::uint64_t sum = digest_all(world.query<const Health>());
                world.remove_all<Health>(all);
                return Sample{time, sum};
            },
            [state = std::make_shared<Populated<entt::registry>>(some)] {
                const auto all = state->store.view<Position>();
                auto& healths = state->store.storage<Health>();
                const double time = time_each(some, [&] { healths.insert(all.begin(), all.end(), Health{1, 2}); });
                const std::uint64_t sum = digest_all(healths);
                healths.clear();
                return Sample{time, sum};
            }};
}

template <class Store, class Get>
Side look_up(Get get) {
    const auto state = std::make_shared<Populated<Store>>(million);
    state->entities = shuffled(state->entities);
    return [state, get] {
        const auto position_of_entity = get(state->store);
        std::int64_t sum = 0;
        const double time = time_each(million, [&] {
            for (const auto entity : state->entities) sum += static_cast<std::int32_t>(position_of_entity(entity).x);
        });
        return Sample{time, static_cast<std::uint64_t>(sum)};
    };
}

Side orrery_get() {
    return look_up<World>(
        [](World& world) { return [&](Entity entity) { return world.get<const Position>(entity); }; });
}

Sides get() {
    return {orrery_get(), look_up<entt::registry>([](entt::registry& registry) {
                return [&](entt::entity entity) { return registry.get<Position>(entity); };
            })};
}

Sides get_cached() {
    return {orrery_get(), look_up<entt::registry>([](entt::registry& registry) {
                return [&storage = registry.storage<Position>()](entt::entity entity) { return storage.get(entity); };
            })};
}

} // namespace

void add_structure(Workloads& all) {
    all.push_back({"destroy", "ns an entity", "EnTT destroy", 2.5, destroy});
    all.push_back({"add_remove", "ns a change", "EnTT, cached storage", 0.35, add_remove<Health>});
    all.push_back({"add_remove_sparse", "ns a change", "EnTT, cached storage", 1, add_remove<SparseHealth>});
    all.push_back({"add_bulk", "ns an entity", "EnTT insert", 3, add_bulk});
    all.push_back({"get", "ns a look-up", "EnTT registry.get", 1.3, get});
    all.push_back({"get_cached", "ns a look-up", "EnTT, cached storage", 0, get_cached});
}

} // namespace bench
