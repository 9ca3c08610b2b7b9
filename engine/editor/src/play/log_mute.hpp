#pragma once

#include <orrery/app/scoped_sink.hpp>

#include <mutex>
#include <optional>

namespace orrery::editor {

/// Silences the process's log while frames run that have been heard from already.
class LogMute {
public:
    /// The log is silent while one lives. They do not nest.
    class Hold {
    public:
        explicit Hold(LogMute& mute);
        Hold(const Hold&) = delete;
        ~Hold();

    private:
        LogMute& mute_;
    };

    /// From any thread: gives the log back for good, as a game that is left behind must not keep it.
    void retire();

private:
    std::mutex mutex_;
    std::optional<log::ScopedSink> silenced_;
    bool retired_ = false;
};

} // namespace orrery::editor
