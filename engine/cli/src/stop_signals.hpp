#pragma once

#include <csignal>

namespace orrery::cli {

/// While one exists, SIGINT or SIGTERM asks the process to stop. Another, two seconds later, ends it.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    ~StopSignals();

    bool requested() const;

private:
    struct sigaction old_interrupt_{};
    struct sigaction old_terminate_{};
};

} // namespace orrery::cli
