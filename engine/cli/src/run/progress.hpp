#pragma once

#include <orrery/cli.hpp>

#include <chrono>
#include <mutex>
#include <optional>

namespace orrery::cli {

/// A line on the terminal that says how far a run is. A run of under half a second never shows it.
class Progress {
public:
    using Clock = std::chrono::steady_clock;

    Progress(const Console& console, std::optional<std::uint64_t> total) : console_(console), total_(total) {}
    Progress(const Progress&) = delete;
    ~Progress() { erase(); }

    bool wanted() const { return console_.terminal; }
    void start(Clock::time_point now);
    void update(std::uint64_t done, Clock::time_point now);
    /// Takes the line away.
    void finish();
    /// Writes a line of the log in its place. Any thread may call this.
    void print(std::string_view line);

private:
    void erase();

    const Console& console_;
    std::optional<std::uint64_t> total_;
    Clock::time_point start_;
    Clock::time_point next_;
    std::mutex mutex_;
    bool shown_ = false;
};

} // namespace orrery::cli
