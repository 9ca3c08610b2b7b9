#pragma once

#include <chrono>
#include <optional>

namespace orrery::scripting {

/// Ends the endless loops that counting cannot: comparing two long strings is one instruction, and can take
/// milliseconds. It goes by the thread's processor time, so a busy machine or a debugger does not set it off.
class Watchdog {
public:
    /// Begins a callback. No clock is read for one that is over before the first `has_passed`.
    void start() { started_ = false; }
    /// Whether the callback has had that many seconds, give or take a tenth of one. Costs some 30 ns.
    bool has_passed(double seconds);

private:
    bool started_ = false;
    std::chrono::steady_clock::time_point next_look_;
    std::optional<double> first_reading_;
};

} // namespace orrery::scripting
