#include "system_times.hpp"

#include <utility>

namespace orrery::view {

void SystemTimes::set_running(World& world, bool running) {
    Tracer* const current = world.tracer();
    if (!running && current == this) {
        world.set_tracer(std::exchange(next_, nullptr));
    } else if (running && current != this && (!running_ || !current)) {
        next_ = current;
        world.set_tracer(this);
    }
    if (running_ && !running) totals_.clear();
    running_ = running;
}

void SystemTimes::reset() {
    for (auto& [name, total] : totals_) total = 0;
}

void SystemTimes::record(const TraceSpan& span) {
    // The next tracer may be one that was chained to this, and hand the span back.
    if (std::exchange(recording_, true)) return;
    if (running_) {
        auto total = totals_.find(span.name);
        if (total == totals_.end()) total = totals_.emplace(span.name, 0).first;
        total->second += span.end - span.begin;
    }
    if (next_) next_->record(span);
    recording_ = false;
}

} // namespace orrery::view
