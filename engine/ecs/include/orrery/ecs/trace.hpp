#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace orrery {

/// One system's time on one thread, or a sync point's.
struct TraceSpan {
    std::string_view name; ///< the system's, "A + B" if fused, or "Sync"; good during the call only
    std::string_view phase;
    std::uint64_t frame;
    unsigned thread; ///< 0 is the one that runs the frame
    /// Nanoseconds on the steady clock.
    std::int64_t begin;
    std::int64_t end;
    std::size_t rows; ///< of a per-entity or per-table system
    /// The systems that took turns on the rows, if they were fused. Good during the call only.
    std::span<const std::string_view> fused;
};

/// Receives the spans of the frames that a world runs: see `World::set_tracer`.
class Tracer {
public:
    virtual ~Tracer() = default;

    /// Called as each span ends, from its thread, but never by two threads at once.
    virtual void record(const TraceSpan& span) = 0;
};

} // namespace orrery
