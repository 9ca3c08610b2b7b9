#include "play/baton.hpp"

namespace orrery::editor {

void Baton::pass_to_game() {
    const std::scoped_lock lock(mutex_);
    with_game_ = true;
    changed_.notify_all();
}

bool Baton::wait_for_it(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, patience, [this] { return !with_game_; });
}

void Baton::dismiss() {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
    changed_.notify_all();
}

bool Baton::wait_for_finish(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, patience, [this] { return finished_; });
}

void Baton::yield() {
    std::unique_lock lock(mutex_);
    with_game_ = false;
    changed_.notify_all();
    changed_.wait(lock, [this] { return with_game_ || dismissed_; });
}

void Baton::finish() {
    const std::scoped_lock lock(mutex_);
    finished_ = true;
    changed_.notify_all();
}

} // namespace orrery::editor
