#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace orrery {

class App;

namespace replay {
struct State;
}

/// All that decides an App's future, copied in memory: the world, its registered resources, and what modules and
/// services have added to SavedState. It goes back only into the App that it came from; a file goes into any.
///
/// Both ways are for between frames, and throw Error inside one. They take time that is linear in the state.
class Snapshot {
public:
    /// An empty one, which cannot be restored.
    Snapshot();
    explicit Snapshot(const App& app);
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

    /// Replaces what it holds, in the same memory. Throws, and is then empty, naming a component, a resource or an
    /// unread event that cannot be copied.
    void take(const App& app);
    /// No callback hears of the entities that come and go, and references to components do not survive it.
    void restore(App& app) const;

    bool empty() const { return !state_; }
    /// The last frame that had run.
    std::uint64_t frame() const;
    /// About how many bytes it holds, those that its values own included. Linear in the values that own any.
    std::size_t memory() const;

    /// For the engine's own parts. `state` throws if it is empty.
    explicit Snapshot(std::unique_ptr<replay::State> state);
    const replay::State& state() const;

private:
    std::unique_ptr<replay::State> state_;
};

} // namespace orrery
