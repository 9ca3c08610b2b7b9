#pragma once

#include "run/outputs.hpp"
#include "run/periodic_save.hpp"

#include <orrery/replay/replayer.hpp>
#include <orrery/replay/run_recorder.hpp>

namespace orrery::cli {

/// What ties a run to others: --load, --save, --save-every, --record and --replay. The steps are in their order.
class Continuity {
public:
    /// Throws UsageError for options that clash.
    Continuity(App& app, const RunOptions& options, const Outputs& outputs, const Console& console);

    /// Reads the files, ahead of the game. Prints the cause if one is refused.
    bool read();
    /// The recording's, or else what the options say.
    const RunSetup& setup() const { return setup_; }
    /// How many to run: with --replay, by default all that it has.
    std::optional<std::uint64_t> frames() const;
    /// Whether any of the options is given. The steps below are then for while the services run.
    bool wanted() const;

    /// Restores, and starts replaying and recording. Prints the cause if the run cannot begin.
    bool begin();
    /// False once a replay has parted from its recording.
    bool goes_on() const { return !replayer_ || !replayer_->divergence(); }
    /// For a frame that the loop asked to last `dt`: how long it did.
    double after_frame(double dt);
    /// Whether the last frame was the recording's last.
    bool replay_is_over() const { return recording_ && app_.world().time().frame == recording_->end(); }
    /// For a loop that did not throw: writes --save.
    bool save();

    /// After any run that began, once the services have stopped. Logs what has gone wrong.
    void end();

private:
    bool restore();

    App& app_;
    const RunOptions& options_;
    const Outputs& outputs_;
    const Console& console_;
    RunSetup setup_;
    std::string snapshot_;
    std::optional<Recording> recording_;
    std::optional<Replayer> replayer_;
    std::optional<RunRecorder> recorder_;
    std::optional<PeriodicSave> periodic_;
    bool save_is_due_ = false;
};

} // namespace orrery::cli
