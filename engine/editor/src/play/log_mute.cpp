#include "play/log_mute.hpp"

namespace orrery::editor {

LogMute::Hold::Hold(LogMute& mute) : mute_(mute) {
    const std::scoped_lock lock(mute.mutex_);
    if (!mute.retired_) mute.silenced_.emplace(log::silence);
}

LogMute::Hold::~Hold() {
    const std::scoped_lock lock(mute_.mutex_);
    mute_.silenced_.reset();
}

void LogMute::retire() {
    const std::scoped_lock lock(mutex_);
    retired_ = true;
    silenced_.reset();
}

} // namespace orrery::editor
