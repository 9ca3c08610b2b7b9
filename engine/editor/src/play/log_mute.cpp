#include "play/log_mute.hpp"

namespace orrery::editor {

LogMute::Hold::Hold(LogMute& mute) : mute_(mute) {
    const std::scoped_lock lock(mute.mutex_);
    if (!mute.retired_) mute.silenced_ = log::set_sink([](log::Level, std::string_view) {});
}

LogMute::Hold::~Hold() {
    const std::scoped_lock lock(mute_.mutex_);
    mute_.release();
}

void LogMute::retire() {
    const std::scoped_lock lock(mutex_);
    retired_ = true;
    release();
}

void LogMute::release() {
    if (silenced_) log::set_sink(std::move(*silenced_));
    silenced_.reset();
}

} // namespace orrery::editor
