#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace orrery {

class App;

/// The slowest and the fastest real-time loop, in ticks a second.
inline constexpr double min_tick_rate = 0.001;
inline constexpr double max_tick_rate = 100'000;

/// The wall clock that paces a real-time loop. The simulation never sees it.
class TickClock {
public:
    virtual ~TickClock() = default;

    /// Nanoseconds since any fixed moment. It never goes back.
    virtual std::int64_t now() = 0;
    /// Waits until about that time. It may return early, and is then called again.
    virtual void sleep_until(std::int64_t time) = 0;
};

/// How a real-time loop fared over some stretch of time.
struct TickReport {
    std::uint64_t frame = 0;  ///< at its end
    std::size_t entities = 0; ///< at its end
    std::uint64_t ticks = 0;
    std::uint64_t overruns = 0; ///< ticks that took longer than the time between two
    std::uint64_t skipped = 0;  ///< ticks that never ran, because the one after was already due
    double median = 0;          ///< seconds that a tick took, within 2%
    double worst = 0;

    /// `frame 300: 300 ticks, median 0.412 ms, worst 1.870 ms, 0 overruns, 0 skipped, 10000 entities`
    std::string text() const;
};

struct RealtimeOptions {
    /// Ticks a second. A tick is one frame.
    double rate = 60;
    /// With none, it runs until a signal or `keep_going` says otherwise.
    std::optional<std::uint64_t> frames{};
    /// The simulated length of a frame, if it is not to be 1 / rate.
    std::optional<double> dt{};
    /// Asked before each tick and every 50 ms of sleep, with the number run so far.
    std::function<bool(std::uint64_t done)> keep_going{};
    /// Called after each frame, with its length.
    std::function<void(double dt)> after_frame{};
    /// Whether SIGINT and SIGTERM end the loop, after the tick that is under way. See StopSignals.
    bool stop_on_signal = true;
    /// Seconds between status reports, or 0 for none.
    double status_interval = 5;
    /// Gets each report, which covers the ticks since the last. With none, its text is logged.
    std::function<void(const TickReport&)> on_status{};
    /// With none, the system's steady clock.
    TickClock* clock = nullptr;
};

/// Runs frames at a steady rate, sleeping between them, and reports on the whole run. Tick n is due n / rate after the
/// first, so there is no drift; ticks that a long one has crowded out are skipped, not made up for.
///
/// It raises TimeSettings::max_fixed_steps to what a tick needs, and treats the services as run_headless does.
/// Throws Error for an option out of range.
TickReport run_realtime(App& app, const RealtimeOptions& options = {});

} // namespace orrery
