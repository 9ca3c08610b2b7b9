// Saving and restoring a million entities in memory, as a rollback does.
#include "array.hpp"
#include "components.hpp"
#include "workload.hpp"

#include <orrery/app/app.hpp>
#include <orrery/replay/snapshot.hpp>

#include <memory>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t saved_entities = 1'000'000;
constexpr std::size_t round_trips = 4;

// Between the saving and the restoring, each side moves everything, untimed. The checksum is of what came back.

Side snapshots() {
    auto app = std::make_shared<App>();
    app->component<Position>("position");
    app->component<Velocity>("velocity");
    app->component<Health>("health");
    app->system("Move", [](Position& position, const Velocity& velocity) { move(position, velocity, frame_dt); });
    for (std::size_t i = 0; i < saved_entities; ++i) app->world().spawn(position_of(i), velocity_of(i), Health{1, 2});

    return [app, snapshot = std::make_shared<Snapshot>()] {
        World& world = app->world();
        double time = 0;
        for (std::size_t trip = 0; trip < round_trips; ++trip) {
            time += time_each(round_trips * saved_entities, [&] { snapshot->take(*app); });
            world.progress(frame_dt);
            world.spawn(Position{}, Velocity{}, Health{});
            time += time_each(round_trips * saved_entities, [&] { snapshot->restore(*app); });
        }
        std::uint64_t sum = 0;
        for (auto [position, velocity, health] : world.query<const Position, const Velocity, const Health>())
            sum += digest(position) + digest(velocity) + digest(health);
        return Sample{time, sum};
    };
}

Side copied_columns() {
    struct Columns {
        Array<Position> positions = Array<Position>(saved_entities);
        Array<Velocity> velocities = Array<Velocity>(saved_entities);
        Array<Health> healths = Array<Health>(saved_entities, {1, 2});

        void copy_to(Columns& to) const {
            std::memcpy(to.positions.data(), positions.data(), saved_entities * sizeof(Position));
            std::memcpy(to.velocities.data(), velocities.data(), saved_entities * sizeof(Velocity));
            std::memcpy(to.healths.data(), healths.data(), saved_entities * sizeof(Health));
        }
    };
    auto live = std::make_shared<Columns>();
    for (std::size_t i = 0; i < saved_entities; ++i) {
        live->positions[i] = position_of(i);
        live->velocities[i] = velocity_of(i);
    }

    return [live, saved = std::make_shared<Columns>()] {
        double time = 0;
        for (std::size_t trip = 0; trip < round_trips; ++trip) {
            time += time_each(round_trips * saved_entities, [&] { live->copy_to(*saved); });
            for (std::size_t i = 0; i < saved_entities; ++i) move(live->positions[i], live->velocities[i], frame_dt);
            time += time_each(round_trips * saved_entities, [&] { saved->copy_to(*live); });
        }
        return Sample{time, digest_all(live->positions) + digest_all(live->velocities) + digest_all(live->healths)};
    };
}

} // namespace

void add_snapshot(Workloads& all) {
    all.push_back({"snapshot", "ns/entity", "memcpy", 0.5, [] { return Sides{snapshots(), copied_columns()}; }});
}

} // namespace bench
