#pragma once

#include "duel.hpp"

#include <orrery/replay/snapshot.hpp>

#include <map>

namespace rollback {

/// The most frames that a move may be late by.
inline constexpr std::uint64_t longest_delay = 12;

/// One player's copy of the game. It never waits for the other: it guesses, and when a move comes that is not as
/// guessed, it goes back to that frame and plays on from there.
class Peer {
public:
    Peer(std::size_t player, unsigned threads) : player_(player) { app_.import(duel).world().set_threads(threads); }

    /// The other player's move. They may come in any order.
    void receive(std::uint64_t frame, Move move) { known_[1 - player_][frame] = move; }

    void play(Move own) {
        correct();
        known_[player_][now() + 1] = own;
        step();
    }

    /// Plays again from the first frame that had a wrong guess, if there is one.
    void correct() {
        const std::uint64_t present = now();
        std::uint64_t frame = present - std::min(present, longest_delay) + 1;
        while (frame <= present && past(frame).moves.of == moves_for(frame).of) ++frame;
        if (frame > present) return;

        past(frame).before.restore(app_);
        while (now() < present) step();
        ++rollbacks;
        repeated += present - frame + 1;
    }

    orrery::App& app() { return app_; }

    std::uint64_t rollbacks = 0, repeated = 0;

private:
    struct Frame {
        orrery::Snapshot before;
        Moves moves;
    };

    std::uint64_t now() const { return app_.world().time().frame; }
    Frame& past(std::uint64_t frame) { return past_[frame % past_.size()]; }

    /// The guess is that a player goes on as before.
    Moves moves_for(std::uint64_t frame) const {
        Moves moves;
        for (std::size_t player = 0; player < known_.size(); ++player)
            if (const auto later = known_[player].upper_bound(frame); later != known_[player].begin())
                moves.of[player] = std::prev(later)->second;
        return moves;
    }

    void step() {
        Frame& frame = past(now() + 1);
        frame.before.take(app_);
        frame.moves = app_.world().resource<Moves>() = moves_for(now() + 1);
        app_.world().progress();
    }

    orrery::App app_;
    std::size_t player_;
    std::array<std::map<std::uint64_t, Move>, 2> known_;
    std::array<Frame, longest_delay> past_;
};

} // namespace rollback
