#pragma once

#include <orrery/replay/run_setup.hpp>

#include <filesystem>
#include <memory>

namespace orrery {

struct RecordOptions {
    /// With none, RunSetup::of the App.
    std::optional<RunSetup> setup{};
    /// The bytes of the snapshot file that has just been loaded, if one has. Without them, a recording that starts
    /// after the first frame takes a snapshot of its own.
    std::string snapshot{};
};

/// Writes all that comes into each frame from outside, under any loop: its length, the time settings, and the
/// registered events from the inbox, input among them. After each frame it writes the hash, whole and by parts.
///
/// Each piece is in the file before the game acts on it, so a crash loses nothing. A failure is logged as an error, and
/// ends the recording but not the run. It must not outlive its App; make it after any Replayer.
class RunRecorder {
public:
    /// Throws Error if the file cannot be written. An old one stays until the next frame begins.
    RunRecorder(App& app, const std::filesystem::path& path, RecordOptions options = {});
    RunRecorder(const RunRecorder&) = delete;
    /// Finishes, if there was a frame.
    ~RunRecorder();

    /// Ends the recording, and says whether all of it was written.
    bool finish();

private:
    class Observer;
    std::unique_ptr<Observer> observer_;
};

} // namespace orrery
