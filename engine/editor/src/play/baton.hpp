#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace orrery::editor {

/// Lets the editor's thread and a game's take turns. Whoever holds it may touch the game. The game holds it first.
class Baton {
public:
    // For the editor's thread

    void pass_to_game();
    /// Whether the editor holds it, after waiting no longer than that.
    bool wait_for_it(std::chrono::milliseconds patience);
    /// Gives it to the game for good.
    void dismiss();
    /// Whether the game has called `finish`, after waiting no longer than that.
    bool wait_for_finish(std::chrono::milliseconds patience);

    // For the game's thread

    /// Gives it to the editor, and waits until it comes back. Once dismissed, it returns at once.
    void yield();
    bool dismissed() const { return dismissed_; }
    void finish();

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool with_game_ = true;
    bool finished_ = false;
    std::atomic<bool> dismissed_ = false;
};

} // namespace orrery::editor
