#pragma once

namespace orrery::audio {

/// ALSA and the sound servers' libraries print to standard error for each place in which they find no device. While
/// this lives that goes nowhere, unless the user has set ALSOFT_LOGLEVEL to see it. OpenAL's own log is off for good.
class Quiet {
public:
    Quiet();
    Quiet(const Quiet&) = delete;
    ~Quiet();

private:
    int standard_error_ = -1;
};

} // namespace orrery::audio
