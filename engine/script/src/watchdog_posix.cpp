#include "watchdog.hpp"

#include <ctime>
#include <utility>

namespace orrery::scripting {
namespace {

// The processor time takes a system call to read.
constexpr std::chrono::milliseconds between_looks(20);

double processor_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

} // namespace

bool Watchdog::has_passed(double seconds) {
    const auto now = std::chrono::steady_clock::now();
    if (started_ && now < next_look_) return false;
    next_look_ = now + between_looks;
    if (!std::exchange(started_, true)) {
        first_reading_.reset();
        return false;
    }
    const double reading = processor_seconds();
    if (!first_reading_) first_reading_ = reading;
    return reading - *first_reading_ > seconds;
}

} // namespace orrery::scripting
