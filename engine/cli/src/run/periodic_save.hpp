#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <chrono>
#include <expected>
#include <future>

namespace orrery {
class App;
}

namespace orrery::cli {

/// Saves a server's state every so many real seconds. The disk is waited for on another thread, and not in a tick.
/// A failure is logged, once for as long as it stays the same, and the next save is tried regardless.
class PeriodicSave {
public:
    PeriodicSave(std::string file, double seconds) : file_(std::move(file)), period_(seconds) {}
    PeriodicSave(const PeriodicSave&) = delete;
    /// Waits for a write that is under way.
    ~PeriodicSave() { collect(); }

    /// Call it between frames.
    void save_if_due(const App& app);

private:
    using Clock = std::chrono::steady_clock;

    void collect();
    void report(std::string failure);

    std::string file_;
    std::chrono::duration<double> period_;
    Clock::time_point last_ = Clock::now();
    std::future<std::expected<void, Diagnostic>> writing_;
    std::string last_failure_;
};

} // namespace orrery::cli
