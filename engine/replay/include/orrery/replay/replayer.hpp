#pragma once

#include <orrery/replay/recording.hpp>

namespace orrery {

/// Where a replay parted from its recording.
struct Divergence {
    std::uint64_t frame = 0;
    /// Whether it differed as the first frame began, which means another game or other options.
    bool from_the_start = false;
    /// The keys of those that differ.
    std::vector<std::string> components, resources, events;
    /// Whether what World::structure_hash covers differs.
    bool structure = false;
    /// If one of the two frames threw and the other did not: whether it was the replay's.
    std::optional<bool> threw;

    /// `frame 71 differs from the recording in the component "timer"`
    std::string text() const;
};

/// Gives each frame the length and the events that it had in a recording, under any loop, and compares the hashes.
/// Live events are dropped and RunControl::replaying is set, until the recording ends. The game sees the player's data
/// as they were, and does not write them. It must not outlive its App.
class Replayer {
public:
    /// First apply the recording's setup and load the game; if it has a snapshot, which this restores, start the
    /// services too. What the game no longer has is left out with a warning in the log.
    /// Throws Error, naming the file and changing nothing, if the App cannot play it.
    Replayer(App& app, Recording recording);
    Replayer(const Replayer&) = delete;
    ~Replayer();

    /// Whether frames are left, and none has differed. A loop can go on regardless.
    bool playing() const;
    /// The first.
    const std::optional<Divergence>& divergence() const;

private:
    class Observer;
    std::unique_ptr<Observer> observer_;
};

} // namespace orrery
