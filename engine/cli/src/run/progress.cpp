#include "run/progress.hpp"

#include <cmath>
#include <ostream>

namespace orrery::cli {

void Progress::start(Clock::time_point now) {
    start_ = now;
    next_ = now + std::chrono::milliseconds(500);
}

void Progress::update(std::uint64_t done, Clock::time_point now) {
    if (!wanted() || done == 0 || now < next_) return;
    next_ = now + std::chrono::milliseconds(200);

    const auto whole = [](double number) { return std::to_string(static_cast<std::uint64_t>(std::min(number, 1e18))); };
    const double pace = static_cast<double>(done) / std::chrono::duration<double>(now - start_).count();
    std::string line = "frame " + std::to_string(done);
    if (total_) line += " of " + std::to_string(*total_);
    line += ", " + whole(pace) + " a second, ";
    line += total_ ? whole(std::ceil(static_cast<double>(*total_ - done) / pace)) + " s left" : "Ctrl+C stops";

    const std::scoped_lock lock(mutex_);
    console_.err << '\r' + line + "\x1b[K" << std::flush;
    shown_ = true;
}

void Progress::finish() {
    const std::scoped_lock lock(mutex_);
    erase();
}

void Progress::print(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    erase();
    console_.err << line << '\n';
}

void Progress::erase() {
    if (shown_) console_.err << "\r\x1b[K" << std::flush;
    shown_ = false;
}

} // namespace orrery::cli
