#pragma once

#include <orrery/ecs/trace.hpp>

#include <map>
#include <string>
#include <vector>

namespace orrery::editor {

/// Where a game's frames spend their time: the last one's spans, and an average for each system.
class FrameTimes final : public Tracer {
public:
    /// In seconds from the start of the frame.
    struct Span {
        std::string name;
        std::string phase;
        unsigned thread = 0;
        double begin = 0;
        double end = 0;
        std::size_t rows = 0;
    };
    struct Frame {
        std::uint64_t number = 0;
        double seconds = 0;
        std::vector<Span> spans;
    };
    struct Average {
        /// In a frame, on all threads together. Fused systems get equal shares of their time.
        double seconds = 0;
        bool fused = false;
    };

    void record(const TraceSpan& span) override;
    /// Takes what was recorded since the last call as one frame.
    void finish_frame();

    const Frame& last_frame() const { return last_; }
    /// Null for a system that has not been seen to run.
    const Average* average(std::string_view system) const;
    double average_frame() const { return average_frame_; }

private:
    struct Tally {
        Average average;
        double this_frame = 0;
    };

    Frame last_;
    Frame coming_;
    std::int64_t origin_ = 0;
    std::map<std::string, Tally, std::less<>> tallies_;
    double average_frame_ = 0;
    std::uint64_t frames_ = 0;
};

} // namespace orrery::editor
