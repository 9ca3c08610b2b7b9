// Two peers play one duel over a network that delays and reorders their moves. Each rolls back when it has guessed
// wrong, and both end with the hash of a game that had no delay at all.
#include "peer.hpp"

#include <print>
#include <random>

namespace rollback {
namespace {

constexpr std::uint64_t frames = 1800;

struct Packet {
    std::size_t to;
    std::uint64_t frame;
    Move move;
};

bool play() {
    std::array peers{Peer(0, 1), Peer(1, 4)};
    orrery::App without_delay;
    without_delay.import(duel);

    std::mt19937 dice(1); // NOLINT(bugprone-random-generator-seed): the run is to be the same each time
    std::multimap<std::uint64_t, Packet> network; // by the frame before which they arrive
    const auto deliver = [&](std::uint64_t frame) {
        for (; !network.empty() && network.begin()->first <= frame; network.erase(network.begin())) {
            const Packet& packet = network.begin()->second;
            peers[packet.to].receive(packet.frame, packet.move);
        }
    };

    Moves moves;
    std::uint64_t apart = 0;
    for (std::uint64_t frame = 1; frame <= frames; ++frame) {
        deliver(frame);
        for (std::size_t player = 0; player < peers.size(); ++player) {
            Move& move = moves.of[player];
            if (dice() % 10 == 0) move = {static_cast<std::int8_t>(static_cast<int>(dice() % 3) - 1), dice() % 2 == 0};
            peers[player].play(move);
            network.emplace(frame + 1 + dice() % longest_delay, Packet{1 - player, frame, move});
        }
        without_delay.world().resource<Moves>() = moves;
        without_delay.world().progress();
        apart += peers[0].app().hash() != peers[1].app().hash();
    }
    deliver(frames + longest_delay);

    std::println("{} frames, with moves up to {} late; the peers were apart after {}", frames, longest_delay, apart);
    for (const Pilot& pilot : without_delay.world().query<const Pilot>())
        std::println("player {} took {} hits", pilot.player, pilot.hits_taken);
    bool agree = true;
    for (std::size_t player = 0; player < peers.size(); ++player) {
        Peer& peer = peers[player];
        peer.correct();
        std::println("peer {}: {} rollbacks, {} frames played again, hash {:016x}", player, peer.rollbacks,
                     peer.repeated, peer.app().hash());
        agree &= peer.app().hash() == without_delay.hash();
    }
    std::println("{} the hash of a game with no delay", agree ? "both have" : "they do not have");
    return agree;
}

} // namespace
} // namespace rollback

int main() try { return rollback::play() ? 0 : 1; } catch (const std::exception& error) {
    std::fprintf(stderr, "rollback: %s\n", error.what());
    return 1;
}
