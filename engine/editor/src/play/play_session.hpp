#pragma once

#include "play/moment.hpp"

#include <orrery/ecs/entity.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace orrery {
class App;
struct FramePacket;
struct InputEvent;
} // namespace orrery

namespace orrery::editor {

class Playthrough;

/// Plays, pauses, steps and rewinds one game at a time.
///
/// The game has a thread of its own, so that it can stand still in the middle of a frame and so that a system which
/// never returns does not take the editor with it. The two threads take turns: whatever is asked for here is carried
/// out in the next `update`, and between updates the App stays as it is and may be read.
class PlaySession {
public:
    /// It runs later, on the game's thread, and again whenever a rewind passes it. So it must own what it captures.
    using Edit = std::function<void(App&)>;

    /// `update` waits so long for the game before it goes on without it.
    explicit PlaySession(std::chrono::milliseconds patience = std::chrono::seconds(1));
    PlaySession(const PlaySession&) = delete;
    ~PlaySession();

    /// Call it once for each of the editor's frames, before anything is drawn, with the seconds since the last.
    void update(double dt);
    /// Whether the next `update` has something to do, so that the editor must not sleep.
    bool has_work() const;

    /// Takes a loaded App whose services have not started, in place of any earlier one.
    void start(std::unique_ptr<App> app, bool paused = false);
    /// Drops the App. One that is stuck is left behind, to end when it can.
    void stop();
    void pause();
    /// Plays on. From an earlier frame, the later ones are forgotten.
    void resume();

    // These pause. A frame that was played before runs again with the input that it had.

    void step(Stride stride);
    /// Steps to the end of that system's next turn, in this frame or the one after.
    void step_to(std::string_view system);
    /// A frame outside of those that are kept means the nearest.
    void go_to(Moment moment);
    /// Finds out who wrote the entity's components in so many frames up to now. See Playthrough::history_of.
    void trace(Entity entity, std::uint64_t frames);

    /// Changes the running world. In the middle of a frame, the change waits for its end. What it throws is logged.
    void edit(Edit change);
    /// For the next new frame. While paused, what would press a key or move the mouse is dropped.
    void send_input(const InputEvent& event);
    /// Switches a system of the game that is playing, and of those that are started later.
    void enable(const std::string& system, bool enabled);
    /// What `enable` was last told of it.
    std::optional<bool> switched(const std::string& system) const;

    /// From the `update` after `start` to the one after `stop`.
    bool active() const;
    /// Active, and not paused.
    bool running() const;
    /// Active, and in a turn that has outlasted the patience of `update`, so that nothing of it can be read.
    bool busy() const;
    /// For how many seconds it has been so; otherwise 0.
    double busy_seconds() const;
    /// Rises with each game that is started.
    std::uint64_t serial() const;
    /// Rises whenever the running world may have changed.
    std::uint64_t revision() const;

    // These are null while it is not active, and while the game is busy. They are good until the next `update`.

    /// For reading: changes go through `edit`.
    App* app() const;
    /// The picture of the last whole frame.
    const FramePacket* picture() const;
    /// Where the game stands, and what it did last.
    const Playthrough* playthrough() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace orrery::editor
