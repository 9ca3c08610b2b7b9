// The game: two pilots shoot at each other. It knows nothing of peers or of rolling back.
#pragma once

#include <orrery/app.hpp>
#include <orrery/ecs.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace rollback {

/// What one player does in one frame.
struct Move {
    std::int8_t steer = 0;
    bool fire = false;

    friend bool operator==(Move, Move) = default;
};

/// A resource, which is set before each frame.
struct Moves {
    std::array<Move, 2> of{};
};

struct Place {
    float x = 0, y = 0;
};

struct Pilot {
    std::uint32_t player = 0;
    float reload = 0;
    std::uint32_t hits_taken = 0;
};

struct Shot {
    float dx = 0, dy = 0;
};

inline void fly(Pilot& pilot, Place& place, orrery::Res<const Moves> moves, orrery::Random random, orrery::Dt dt,
                orrery::Commands<> commands) {
    const Move move = moves->of[pilot.player];
    place.x = std::clamp(place.x + static_cast<float>(move.steer) * 6 * dt, -4.0F, 4.0F);
    pilot.reload -= dt;
    if (!move.fire || pilot.reload > 0) return;
    pilot.reload = 0.1F;
    commands.spawn(Place{place.x, place.y * 0.8F}, Shot{random.between(-2.0F, 2.0F), -place.y * 3});
}

inline void strike(orrery::Query<orrery::Entity, const Shot, Place> shots, orrery::Query<Pilot, const Place> pilots,
                   orrery::Dt dt, orrery::Commands<> commands) {
    for (auto [entity, shot, place] : shots) {
        place = {place.x + shot.dx * dt, place.y + shot.dy * dt};
        if (std::abs(place.y) < 5) continue;
        for (auto [pilot, target] : pilots)
            if (target.y * place.y > 0 && std::abs(target.x - place.x) < 1) ++pilot.hits_taken;
        commands.despawn(entity);
    }
}

inline void duel(orrery::App& app) {
    app.resource<Moves>("moves");
    app.component<Place>("place");
    app.component<Pilot>("pilot");
    app.component<Shot>("shot");
    app.system<fly>("Fly");
    app.system<strike>("Strike");
    app.world().spawn(Pilot{.player = 0}, Place{0, -5});
    app.world().spawn(Pilot{.player = 1}, Place{0, 5});
}

} // namespace rollback
