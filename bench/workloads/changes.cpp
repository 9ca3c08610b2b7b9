// Finding what changed among a million entities. The writes are timed too, as that is where changes are noted.
#include "array.hpp"
#include "components.hpp"
#include "registry.hpp"
#include "workload.hpp"

#include <orrery/ecs.hpp>

#include <entt/entity/mixin.hpp>

#include <memory>

namespace bench {
namespace {

using namespace orrery;

/// Enough that most of a round runs in the steady state, and not on caches that the other side has emptied.
constexpr std::size_t frames = 400;

/// The places to change in each frame of a round. Both sides draw the same.
class Picks {
public:
    Picks(std::size_t count, std::size_t each_frame) : count_(count), places_(frames * each_frame) {}

    void draw() {
        for (std::uint32_t& place : places_) place = random_.below(static_cast<std::uint32_t>(count_));
    }
    /// The handles are gathered before the clock starts, as a game would have them at hand.
    template <class Handles>
    auto of(const Handles& handles) {
        draw();
        std::vector<std::remove_cvref_t<decltype(handles[0])>> picked;
        picked.reserve(places_.size());
        for (const std::uint32_t place : places_) picked.push_back(handles[place]);
        return picked;
    }
    const std::vector<std::uint32_t>& places() const { return places_; }

private:
    Random random_{1};
    std::size_t count_;
    std::vector<std::uint32_t> places_;
};

template <class T>
std::span<const T> in_frame(const std::vector<T>& all, std::size_t frame) {
    return std::span(all).subspan(frame * all.size() / frames, all.size() / frames);
}

Side orrery_changes(std::size_t count) {
    struct State {
        explicit State(std::size_t count)
            : entities(world.spawn_batch(count, Position{}, Velocity{})), picks(count, count / 100) {
            moved.apply();
        }
        World world;
        Batch entities;
        TrackedSet<const Position> moved{world};
        Picks picks;
    };
    return [state = std::make_shared<State>(count)] {
        const std::vector<Entity> picked = state->picks.of(state->entities);
        std::uint64_t sum = 0;
        const double time = time_each(picked.size(), [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                for (const Entity entity : in_frame(picked, frame)) state->world.get<Position>(entity).x += 1;
                state->moved.apply();
                for (auto [entity, position] : state->moved.changed()) sum += static_cast<std::uint64_t>(position.x);
            }
        });
        return Sample{time, sum};
    };
}

template <class Id>
Side entt_changes(std::size_t count) {
    struct State {
        explicit State(std::size_t count) : entities(count), picks(count, count / 100) {
            registry.create(entities.begin(), entities.end());
            registry.template insert<Position>(entities.begin(), entities.end());
            registry.template insert<Velocity>(entities.begin(), entities.end());
            moved.template on_update<Position>();
        }
        entt::basic_registry<Id> registry;
        entt::storage_for_t<entt::reactive, Id>& moved = registry.template storage<entt::reactive>();
        std::vector<Id> entities;
        Picks picks;
    };
    return [state = std::make_shared<State>(count)] {
        const std::vector<Id> picked = state->picks.of(state->entities);
        auto& positions = state->registry.template storage<Position>();
        std::uint64_t sum = 0;
        const double time = time_each(picked.size(), [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                for (const Id entity : in_frame(picked, frame))
                    positions.patch(entity, [](Position& position) { position.x += 1; });
                for (const Id entity : state->moved) sum += static_cast<std::uint64_t>(positions.get(entity).x);
                state->moved.clear();
            }
        });
        return Sample{time, sum};
    };
}

struct Team {
    std::uint32_t id;
};

constexpr std::size_t players = 1'000'000;
constexpr std::uint32_t teams = 8;

Side orrery_filter() {
    struct State {
        State() {
            for (std::uint32_t i = 0; i < players; ++i) entities.push_back(world.spawn(Team{initial.below(teams)}));
            members.apply();
        }
        Random initial{2};
        World world;
        std::vector<Entity> entities;
        TrackedSet<const Team> members{world, equals<&Team::id>(0)};
        Picks picks{players, players / 1000};
    };
    return [state = std::make_shared<State>()] {
        const std::vector<Entity> picked = state->picks.of(state->entities);
        std::uint64_t sum = 0;
        const double time = time_each(frames * 1000, [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                for (const Entity entity : in_frame(picked, frame)) {
                    Team& team = state->world.get<Team>(entity);
                    team.id = (team.id + 1) % teams;
                }
                state->members.apply();
                sum += state->members.size();
            }
        });
        for (const Entity entity : state->members.all().entities()) sum += entity.index() - 1;
        return Sample{time, sum};
    };
}

/// Without a branch, which at one in eight would be mispredicted all the time.
[[gnu::noinline]] std::size_t scan(const Team* __restrict column, std::uint32_t* __restrict members) {
    std::size_t found = 0;
    for (std::uint32_t i = 0; i < players; ++i) {
        members[found] = i;
        found += column[i].id == 0;
    }
    return found;
}

Side scan_filter() {
    Random initial(2);
    Array<Team> column(players);
    for (Team& team : column) team.id = initial.below(teams);
    return [column, members = Array<std::uint32_t>(players + 1), picks = Picks(players, players / 1000)]() mutable {
        picks.draw();
        std::uint64_t sum = 0;
        std::size_t found = 0;
        const double time = time_each(frames * 1000, [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                for (const std::uint32_t place : in_frame(picks.places(), frame))
                    column[place].id = (column[place].id + 1) % teams;
                sum += found = scan(column.data(), members.data());
            }
        });
        for (std::size_t i = 0; i < found; ++i) sum += members[i];
        return Sample{time, sum};
    };
}

Sides changes(std::size_t count) {
    return {orrery_changes(count),
            needs_wide_ids(count) ? entt_changes<WideEntity>(count) : entt_changes<entt::entity>(count)};
}

} // namespace

void add_changes(Workloads& all) {
    add_at_three_sizes(all, {"changes", "ns a change", "EnTT reactive storage", 1.5}, changes);
    all.push_back({"filter", "us a frame", "scanning the column into a list", 5,
                   [] { return Sides{orrery_filter(), scan_filter()}; }});
}

} // namespace bench
