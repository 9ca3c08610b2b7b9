#pragma once

namespace orrery {

/// While one exists, SIGINT or SIGTERM only asks the process to stop; another, two seconds later, ends it.
/// Any number may exist, on any threads. The last to go forgets the request and puts the former handlers back.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    /// Whether either signal has come.
    bool requested() const;
};

} // namespace orrery
