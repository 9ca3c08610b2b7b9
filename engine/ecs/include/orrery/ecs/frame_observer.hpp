#pragma once

#include <orrery/ecs/inbox.hpp>

#include <string_view>

namespace orrery {

/// Hears of each `World::progress`, whichever loop calls it, and of all that comes into the frame from outside: its
/// length, and the inbox. That is what it takes to record a run and play it again. It must not outlive its world.
class FrameObserver {
public:
    /// What a frame does with the world's inbox. Of several observers' answers, the last in this list wins.
    enum class Intake : std::uint8_t {
        All,
        OnlyWork, ///< events are dropped
        Nothing,  ///< it all waits for a later frame
    };

    explicit FrameObserver(World& world);
    FrameObserver(const FrameObserver&) = delete;
    FrameObserver& operator=(const FrameObserver&) = delete;
    virtual ~FrameObserver();

    // Observers are called in the order of their making, on the thread that runs the frame.

    /// Before anything has changed. It may replace the frame's length.
    virtual void before_frame(double& /*dt*/) {}
    virtual Intake intake() const { return Intake::All; }
    /// As an event from an inbox is published. For work that was posted as a function, the name is empty.
    virtual void handed_in(std::string_view /*event_name*/, const void* /*event*/) {}
    /// The world is then between frames. If the frame threw, the exception goes on afterwards.
    virtual void after_frame(bool /*succeeded*/) {}

protected:
    /// A second inbox, which every frame takes whole, and first.
    Inbox replay_inbox() const;

private:
    World* world_;
};

} // namespace orrery
