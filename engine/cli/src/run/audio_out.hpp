#pragma once

#include "commands.hpp"

#include <orrery/scene/file_writer.hpp>

namespace orrery::cli {

/// Writes the mix of a run as a WAV file, a frame at a time. A failure is logged once, and ends the recording but not
/// the run.
class AudioOut {
public:
    /// Throws UsageError if the options alone show that it would be too long for a WAV file.
    static void check_length(const RunOptions& options);

    /// Throws Error if the file or the mixer cannot be opened.
    AudioOut(const Desktop& desktop, const RunOptions& options, const Console& console);

    /// Adds the frame that has just run, of that many seconds.
    void record(const World& world, double dt);
    /// Puts the file in its place. Without this, the old one stays.
    void finish();

private:
    std::uint64_t frames_after(double dt);
    void write(std::string_view bytes);

    Mixdown mix_;
    /// None for standard output.
    std::optional<FileWriter> file_;
    const Console& console_;
    bool full_ = false, failed_ = false;
    std::uint64_t written_ = 0;
    /// The time so far is `before_`, and then `count_` frames of `dt_`. Multiplying does not drift as adding would.
    double before_ = 0, dt_ = 0;
    std::uint64_t count_ = 0;
};

} // namespace orrery::cli
