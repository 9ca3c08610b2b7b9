#include "tick_tally.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/realtime.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/stop_signals.hpp>
#include <orrery/app/with_services.hpp>
#include <orrery/reflect/text.hpp>

#include <chrono>
#include <cmath>
#include <thread>

namespace orrery {
namespace {

// A signal may go to any thread, and so cannot be relied on to end a sleep.
constexpr std::int64_t longest_sleep = 50'000'000;

class SteadyClock final : public TickClock {
public:
    std::int64_t now() override {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    }
    void sleep_until(std::int64_t time) override {
        std::this_thread::sleep_for(std::chrono::nanoseconds(time - now()));
    }
};

void check(const RealtimeOptions& options) {
    using reflect::number_text;
    if (!(options.rate >= min_tick_rate && options.rate <= max_tick_rate))
        throw Error("the rate must be from " + number_text(min_tick_rate) + " to " + number_text(max_tick_rate) +
                    " ticks a second, not " + number_text(options.rate));
    if (!(options.status_interval >= 0))
        throw Error("the status interval must be 0 seconds or more, not " + number_text(options.status_interval));
}

/// The game may change its step or its time scale while it runs, so this is done before each tick.
void fit_fixed_steps(TimeSettings& settings, double seconds) {
    const double steps = std::ceil(seconds * settings.scale / settings.fixed_step - 1e-9);
    if (std::isfinite(steps) && steps > settings.max_fixed_steps)
        settings.max_fixed_steps = static_cast<std::uint32_t>(std::min<double>(steps, UINT32_MAX));
}

class Loop {
public:
    Loop(World& world, const RealtimeOptions& options, TickClock& clock, const StopSignals* signals)
        : world_(world), options_(options), clock_(clock), signals_(signals) {}

    TickReport run() {
        for (; !world_.resource<RunControl>().take_quit() && done_ != options_.frames && wait_until(due(slot_));
             ++done_) {
            tick();
            report_if_due();
        }
        return whole_.report(world_);
    }

private:
    /// Counted from the start each time, so that no rounding adds up.
    std::int64_t due(std::uint64_t slot) const { return start_ + std::llround(static_cast<double>(slot) * period_); }
    double since_start(std::int64_t time) const { return static_cast<double>(time - start_); }

    /// False if the loop is to end instead.
    bool wait_until(std::int64_t time) const {
        while (!(signals_ && signals_->requested()) && (!options_.keep_going || options_.keep_going(done_))) {
            const std::int64_t now = clock_.now();
            if (now >= time) return true;
            clock_.sleep_until(std::min(time, now + longest_sleep));
        }
        return false;
    }

    void tick() {
        const std::int64_t begin = clock_.now();
        // Only the latest tick that is due runs. Making up for the others would keep a slow server behind for ever.
        const std::uint64_t slot = std::max(slot_, static_cast<std::uint64_t>(since_start(begin) / period_));
        const double dt = options_.dt.value_or(1 / options_.rate);
        fit_fixed_steps(world_.resource<TimeSettings>(), std::min(dt, 1 / options_.rate));
        world_.progress(dt);
        if (options_.after_frame) options_.after_frame(dt);

        const std::int64_t took = clock_.now() - begin;
        for (TickTally* tally : {&whole_, &recent_})
            tally->add(took, static_cast<double>(took) > period_, slot - slot_);
        slot_ = slot + 1;
    }

    // A report comes after the last tick of its interval, so it does not wait for a sleep.
    void report_if_due() {
        if (options_.status_interval == 0) return;
        const double intervals = std::floor(since_start(due(slot_)) / (options_.status_interval * 1e9));
        if (intervals <= intervals_reported_) return;
        intervals_reported_ = intervals;
        const TickReport report = std::exchange(recent_, {}).report(world_);
        if (options_.on_status)
            options_.on_status(report);
        else
            log::write(log::Level::Info, report.text());
    }

    World& world_;
    const RealtimeOptions& options_;
    TickClock& clock_;
    const StopSignals* signals_;
    const double period_ = 1e9 / options_.rate;
    const std::int64_t start_ = clock_.now();
    std::uint64_t slot_ = 0; ///< of the next tick: those run so far, and those skipped
    std::uint64_t done_ = 0;
    double intervals_reported_ = 0;
    TickTally whole_, recent_;
};

} // namespace

TickReport run_realtime(App& app, const RealtimeOptions& options) {
    check(options);
    std::optional<StopSignals> signals;
    if (options.stop_on_signal) signals.emplace();
    SteadyClock steady;
    TickReport report;
    with_services(app, [&] {
        report =
            Loop(app.world(), options, options.clock ? *options.clock : steady, signals ? &*signals : nullptr).run();
    });
    return report;
}

} // namespace orrery
