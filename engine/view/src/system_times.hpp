#pragma once

#include <orrery/ecs/trace.hpp>
#include <orrery/ecs/world.hpp>

#include <functional>
#include <map>
#include <string>

namespace orrery::view {

/// Adds up each system's time, and hands every span on to the tracer that the world had before.
class SystemTimes final : public Tracer {
public:
    /// Starts or stops. If another tracer takes its place meanwhile, that one is left alone.
    void set_running(World& world, bool running);

    /// Nanoseconds on all threads, by name. A system that has stopped running stays, at 0 once reset.
    const std::map<std::string, std::int64_t, std::less<>>& totals() const { return totals_; }
    void reset();

    void record(const TraceSpan& span) override;

private:
    std::map<std::string, std::int64_t, std::less<>> totals_;
    Tracer* next_ = nullptr;
    bool running_ = false;
    bool recording_ = false;
};

} // namespace orrery::view
