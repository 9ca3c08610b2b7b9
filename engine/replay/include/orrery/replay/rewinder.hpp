#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

namespace orrery {

class App;

struct RewindOptions {
    /// About how many bytes it may hold. As they fill, keys far from the present go first, and then the oldest frames.
    std::size_t budget = std::size_t{256} << 20;
    /// Frames between key snapshots, from 1.
    std::uint64_t interval = 30;
    /// Whether it hashes each frame, and so can tell when going back was not exact.
    bool check = true;
    /// Whether lines are logged while frames run again. If not, those of other threads are dropped too.
    bool repeat_log = false;
};

/// Takes an App to any frame that it has played, under any loop: it restores a key snapshot, and runs the frames from
/// there with the input that they had. It must not outlive its App.
///
/// It takes keys only while SavedState::is_whole, so a game with scripts is played again from its start.
class Rewinder {
public:
    /// It keeps the frames from the next on. Throws Error for an interval of 0.
    explicit Rewinder(App& app, const RewindOptions& options = {});
    Rewinder(const Rewinder&) = delete;
    ~Rewinder();

    /// The frames that it can go to, ends included. Playing a frame forgets those after it.
    std::uint64_t first() const;
    std::uint64_t last() const;

    struct Arrival {
        /// How many frames it ran.
        std::uint64_t repeated = 0;
        /// The first on the way whose state was not what it had been. Some state is then outside of snapshots.
        std::optional<std::uint64_t> differs_from;

        bool exact() const { return !differs_from; }
    };
    /// Makes the state what it was after that frame. Meanwhile the inbox waits, and RunControl::replaying is set.
    /// Throws Error, changing nothing, during a frame and for one that is out of range.
    Arrival go_to(std::uint64_t frame);
    /// The same for the next frame, which it runs even if it has a key for it, so that a FrameProbe hears it.
    Arrival repeat_next();

    /// Call it after changing the world between frames, as an editor does. The change is then part of this frame, and
    /// the later ones are forgotten. False if no key can be taken just now, so that going past it will not be exact.
    bool keep_change();

    /// About how many bytes it holds, and how many key snapshots.
    std::size_t memory() const;
    std::size_t keys() const;

private:
    class Observer;
    std::unique_ptr<Observer> observer_;
};

} // namespace orrery
