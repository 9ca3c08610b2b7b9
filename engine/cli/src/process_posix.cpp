#include "stop_signals.hpp"

#include <orrery/cli.hpp>

#include <unistd.h>

#include <atomic>
#include <ctime>
#include <iostream>
#include <vector>

namespace orrery::cli {
namespace {

/// The second of the first request, on a clock that starts above 0; or 0.
std::atomic<std::time_t> requested_at;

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
    requested_at = 0;
    struct sigaction action{};
    action.sa_handler = request_stop;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &old_interrupt_);
    sigaction(SIGTERM, &action, &old_terminate_);
}

StopSignals::~StopSignals() {
    sigaction(SIGINT, &old_interrupt_, nullptr);
    sigaction(SIGTERM, &old_terminate_, nullptr);
}

bool StopSignals::requested() const {
    return requested_at != 0;
}

int main(const Program& program, int argc, const char* const* argv) {
    // A closed pipe or a file-size limit is then a failed write, which is reported, and the other outputs are written.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const std::vector<std::string> arguments(argv + (argc > 0), argv + argc);
    return execute(program, arguments, {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}

} // namespace orrery::cli
