#pragma once

#include <orrery/ecs/frame_observer.hpp>

#include <functional>
#include <map>
#include <vector>

namespace orrery {
class App;
}

namespace orrery::editor {

/// Keeps the changes that were made to a game between its frames, and makes them again when a rewind passes there.
/// A key snapshot would not do, as none can be taken while a script runs.
class EditJournal final : FrameObserver {
public:
    explicit EditJournal(App& app);

    /// Makes the change now, and forgets those of later frames. What it throws is passed on, this once.
    void make(std::function<void(App&)> change);
    /// Makes those of this frame that the world lacks, and says whether there were any.
    bool catch_up();
    void forget_later();

private:
    void before_frame(double& dt) override;
    void after_frame(bool succeeded) override;

    App& app_;
    std::map<std::uint64_t, std::vector<std::function<void(App&)>>> by_frame_;
    std::size_t made_ = 0; // of this frame's
};

} // namespace orrery::editor
