// A system queues 100,000 each of spawn, add and despawn, and they are applied.
#include "components.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <entt/entity/registry.hpp>

#include <memory>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t count = 100'000;

// Each round spawns a new generation, gives Health to the one before, and despawns the one before that.

using Young = Query<Entity, With<Position>, Without<Health>>;
using Old = Query<Entity, With<Health>>;

void churn(Young young, Old old, Commands<> commands) {
    for (std::size_t i = 0; i < count; ++i) commands.spawn(position_of(i), velocity_of(i));
    for (const Entity entity : young) commands.add(entity, Health{1, 2});
    for (const Entity entity : old) commands.despawn(entity);
}

/// The same commands with the kinds taking turns, so that none can be batched. Typed queues are none the wiser.
void churn_mixed(Young young, Old old, Commands<> commands) {
    const std::vector<Entity> doomed = old.entities();
    std::size_t i = 0;
    for (const Entity entity : young) {
        commands.spawn(position_of(i), velocity_of(i));
        commands.add(entity, Health{1, 2});
        commands.despawn(doomed[i++]);
    }
}

Side orrery_commands(bool mixed) {
    const auto world = std::make_shared<World>();
    world->set_threads(1);
    for (std::size_t i = 0; i < count; ++i) world->spawn(position_of(i), velocity_of(i), Health{1, 2});
    for (std::size_t i = 0; i < count; ++i) world->spawn(position_of(i), velocity_of(i));
    if (mixed)
        world->system("Churn", churn_mixed);
    else
        world->system("Churn", churn);
    return [world] {
        const double time = time_each(3 * count, [&] { world->progress(); });
        return Sample{time, digest_all(world->query<const Position>()) + digest_all(world->query<const Health>())};
    };
}

/// A queue for each kind of command, applied with cached storages. As commands must, it drops those for the dead.
class EnttCommands {
public:
    EnttCommands() {
        for (std::size_t i = 0; i < 2 * count; ++i) {
            const entt::entity entity = spawn(position_of(i % count), velocity_of(i % count));
            if (i < count) healths_.emplace(entity, Health{1, 2});
        }
    }

    Sample round() {
        const double time = time_each(3 * count, [&] {
            for (std::size_t i = 0; i < count; ++i) spawns_.emplace_back(position_of(i), velocity_of(i));
            for (const entt::entity entity : registry_.view<Position>(entt::exclude<Health>))
                adds_.emplace_back(entity, Health{1, 2});
            for (const entt::entity entity : registry_.view<Health>()) despawns_.push_back(entity);
            flush();
        });
        return {time, digest_all(positions_) + digest_all(healths_)};
    }

private:
    entt::entity spawn(const Position& position, const Velocity& velocity) {
        const entt::entity entity = registry_.create();
        positions_.emplace(entity, position);
        velocities_.emplace(entity, velocity);
        return entity;
    }

    void flush() {
        for (const auto& [position, velocity] : spawns_) spawn(position, velocity);
        for (const auto& [entity, health] : adds_)
            if (registry_.valid(entity) && !healths_.contains(entity)) healths_.emplace(entity, health);
        for (const entt::entity entity : despawns_)
            if (registry_.valid(entity)) registry_.destroy(entity);
        spawns_.clear();
        adds_.clear();
        despawns_.clear();
    }

    entt::registry registry_;
    entt::storage_for_t<Position>& positions_ = registry_.storage<Position>();
    entt::storage_for_t<Velocity>& velocities_ = registry_.storage<Velocity>();
    entt::storage_for_t<Health>& healths_ = registry_.storage<Health>();
    std::vector<std::pair<Position, Velocity>> spawns_;
    std::vector<std::pair<entt::entity, Health>> adds_;
    std::vector<entt::entity> despawns_;
};

Sides commands(bool mixed) {
    return {orrery_commands(mixed), [queues = std::make_shared<EnttCommands>()] { return queues->round(); }};
}

} // namespace

void add_commands(Workloads& all) {
    const std::string_view baseline = "typed queues over EnTT";
    all.push_back({"commands", "ns a command", baseline, 1.2, [] { return commands(false); }});
    all.push_back({"commands_mixed", "ns a command", baseline, 0, [] { return commands(true); }});
}

} // namespace bench
