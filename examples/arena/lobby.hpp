#pragma once

#include "bots.hpp"

#include <format>
#include <thread>

namespace arena {

inline constexpr std::int32_t team_count = 2;

/// Keeps the teams full. It stands in for the network: players ask to join from another thread, through the inbox.
class Lobby : public orrery::Service {
public:
    explicit Lobby(std::size_t places) : places_(places) {}

    std::size_t players(std::int32_t team) const { return teams_[team].size(); }
    std::uint64_t joined() const { return joined_; }

private:
    static constexpr std::size_t joins_in_a_tick = 100;

    void initialize() override {
        for (std::int32_t team = 0; team < team_count; ++team)
            teams_.emplace_back(world(), orrery::equals<&orrery::Team::id>(team));
    }

    void update(orrery::Dt) override {
        std::vector<Join> joins;
        for (std::int32_t team = 0; team < team_count; ++team) {
            teams_[team].apply();
            const std::size_t share = (places_ + team_count - 1 - team) / team_count;
            for (std::size_t n = std::min(share - players(team), joins_in_a_tick); n > 0; --n)
                joins.push_back({std::format("bot{}", ++joined_), team});
        }
        if (joins.empty()) return;
        // A server would not wait for its network thread. This one does, so that a run can be repeated.
        std::thread([&joins, inbox = world().inbox()] {
            for (const Join& join : joins) inbox.publish(join);
        }).join();
    }

    void terminate() override { teams_.clear(); }

    std::size_t places_;
    std::uint64_t joined_ = 0;
    std::vector<orrery::TrackedSet<const orrery::Team, orrery::With<orrery::Avatar>>> teams_;
};

} // namespace arena
