#pragma once

#include "lobby.hpp"

#include <array>
#include <print>

namespace arena {

/// Counts events by team. It prints the score every `period` ticks, and when the server stops.
class ScoreBoard : public orrery::Service {
public:
    explicit ScoreBoard(std::uint64_t period) : period_(period) {}

private:
    struct Score {
        std::uint64_t hits = 0, kills = 0, respawns = 0, ship_changes = 0;
    };

    void initialize() override { lobby_ = &require<Lobby>(); }

    void start() override {
        using namespace orrery;
        // The shooter may have left, but a ship's enemy is always the other team.
        on<Hit>([this](const Hit& hit) { ++scores_[1 - team_of(hit.defender)].hits; });
        on<Died>([this](const Died& death) { ++scores_[1 - team_of(death.entity)].kills; });
        on<Respawned>([this](const Respawned& back) { ++scores_[team_of(back.entity)].respawns; });
        on<ShipChanged>([this](const ShipChanged& change) { ++scores_[team_of(change.avatar)].ship_changes; });
    }

    void update(orrery::Dt) override {
        if (time().frame % period_ == 0) print();
    }

    void stop() override {
        subscriptions_.clear();
        if (time().frame % period_ != 0) print();
    }

    template <class E, class F>
    void on(F callback) {
        subscriptions_.push_back(world().subscribe<E>(callback));
    }

    std::int32_t team_of(orrery::Entity entity) const { return world().get<const orrery::Team>(entity).id; }

    void print() {
        constexpr std::array names{"red", "blue"};
        std::println("tick {}: {} have joined", time().frame, lobby_->joined());
        for (std::int32_t team = 0; team < team_count; ++team) {
            const Score& score = scores_[team];
            std::println("  {:<4} {} players, {} hits, {} kills, {} respawns, {} ship changes; best: {}", names[team],
                         lobby_->players(team), score.hits, score.kills, score.respawns, score.ship_changes,
                         best_of(team));
        }
        std::fflush(stdout);
    }

    std::string best_of(std::int32_t side) const {
        std::string best = "nobody";
        std::uint32_t most = 0;
        for (const auto [avatar, bot, team] : world().query<const orrery::Avatar, const Bot, const orrery::Team>()) {
            if (team.id != side || bot.kills <= most) continue;
            most = bot.kills;
            best = std::format("{} with {}", avatar.player, most);
        }
        return best;
    }

    std::uint64_t period_;
    const Lobby* lobby_ = nullptr;
    std::array<Score, team_count> scores_;
    std::vector<orrery::Subscription> subscriptions_;
};

} // namespace arena
