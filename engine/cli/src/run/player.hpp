#pragma once

#include "run/audio_out.hpp"
#include "run/continuity.hpp"
#include "run/progress.hpp"

#include <orrery/app/stop_signals.hpp>
#include <orrery/scene/input_script.hpp>

namespace orrery::cli {

/// The loop that the options ask for.
class Player {
public:
    enum class Result : std::uint8_t {
        Played,  ///< though the log may tell of a failure
        Unsaved, ///< --save could not be written
        NoRun,   ///< the window or a file was refused, so there is no run to write about
    };

    /// `desktop` and `audio_out` may be null.
    Player(App& app, const Desktop* desktop, const RunOptions& options, InputScript& script, Continuity& continuity,
           const StopSignals& signals, Progress& progress, AudioOut* audio_out)
        : app_(app),
          desktop_(desktop),
          options_(options),
          script_(script),
          continuity_(continuity),
          signals_(signals),
          progress_(progress),
          audio_out_(audio_out) {}

    /// Logs what fails.
    Result play();

private:
    using Clock = Progress::Clock;

    bool windowed() const { return !options_.real_time && !options_.headless; }
    Result play_with_continuity();
    void loop();
    std::uint64_t run_fast();
    std::uint64_t run_in_window();
    void serve();
    bool prepare_frame();
    void after_frame(double dt);
    void release_keys();

    App& app_;
    const Desktop* desktop_;
    const RunOptions& options_;
    InputScript& script_;
    Continuity& continuity_;
    const StopSignals& signals_;
    Progress& progress_;
    AudioOut* audio_out_;
    /// When a replay in a window is to play its next frame.
    Clock::time_point due_;
};

} // namespace orrery::cli
