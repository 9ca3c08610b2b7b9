#include <orrery/app/stop_signals.hpp>

#include <atomic>
#include <csignal>
#include <ctime>
#include <mutex>

namespace orrery {
namespace {

/// The second of the first request, on a clock that starts above 0; or 0.
std::atomic<std::time_t> requested_at;

std::mutex mutex;
unsigned holders = 0;
struct sigaction old_interrupt;
struct sigaction old_terminate;

void request_stop(int number) {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    std::time_t first = 0;
    // `timeout` and some shells deliver one request twice, so only a later one counts as insisting.
    if (!requested_at.compare_exchange_strong(first, now.tv_sec + 1) && now.tv_sec + 1 - first >= 2) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace

StopSignals::StopSignals() {
    const std::scoped_lock lock(mutex);
    if (holders++ != 0) return;
    requested_at = 0;
    struct sigaction action{};
    action.sa_handler = request_stop;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &old_interrupt);
    sigaction(SIGTERM, &action, &old_terminate);
}

StopSignals::~StopSignals() {
    const std::scoped_lock lock(mutex);
    if (--holders != 0) return;
    sigaction(SIGINT, &old_interrupt, nullptr);
    sigaction(SIGTERM, &old_terminate, nullptr);
}

bool StopSignals::requested() const {
    return requested_at != 0;
}

} // namespace orrery
