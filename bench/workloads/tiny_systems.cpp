// What a system costs when it has next to nothing to do: 100 of them on 10 entities.
#include "components.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <entt/entity/registry.hpp>

#include <memory>
#include <string>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t systems = 100;
constexpr std::size_t entities = 10;
constexpr std::size_t frames = 5000;

Side orrery_side(unsigned threads) {
    const auto world = std::make_shared<World>();
    world->set_threads(threads);
    for (std::size_t i = 0; i < entities; ++i) world->spawn(position_of(i), velocity_of(i));
    for (std::size_t i = 0; i < systems; ++i)
        world->system("Move" + std::to_string(i), [](Position& p, const Velocity& v, Dt dt) { move(p, v, dt); });
    return [world] {
        const double time = time_each(frames * systems, [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) world->progress(frame_dt);
        });
        return Sample{time, digest_all(world->query<const Position>())};
    };
}

Side entt_side() {
    const auto registry = std::make_shared<entt::registry>();
    const auto group = registry->group<Position, Velocity>();
    for (std::size_t i = 0; i < entities; ++i) {
        const entt::entity entity = registry->create();
        registry->emplace<Position>(entity, position_of(i));
        registry->emplace<Velocity>(entity, velocity_of(i));
    }
    // Each function keeps its group, so that none looks it up.
    const std::vector<std::function<void(float)>> list(
        systems, [group](float dt) { group.each([dt](Position& p, const Velocity& v) { move(p, v, dt); }); });
    return [registry, list] {
        const double time = time_each(frames * systems, [&] {
            for (std::size_t frame = 0; frame < frames; ++frame)
                for (const auto& system : list) system(frame_dt);
        });
        return Sample{time, digest_all(registry->storage<Position>())};
    };
}

} // namespace

void add_tiny_systems(Workloads& all) {
    const std::string_view baseline = "a list of functions over EnTT groups";
    all.push_back({"tiny_systems", "ns a system", baseline, 1.5, [] { return Sides{orrery_side(1), entt_side()}; }});
    all.push_back(
        {"tiny_systems_threads", "ns a system", baseline, 1.4, [] { return Sides{orrery_side(2), entt_side()}; }});
}

} // namespace bench
