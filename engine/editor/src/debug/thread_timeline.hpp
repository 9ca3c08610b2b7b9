#pragma once

#include "play/frame_times.hpp"

namespace orrery::editor {

/// One frame's spans, in a lane for each thread. The wheel zooms, a drag pans, and a double click shows it all.
class ThreadTimeline {
public:
    /// Gives each of the frame's threads a lane, and returns the height that then suits it, which is at most `room`.
    float height_for(const FrameTimes::Frame& frame, float room);

    /// The spans of the system `marked` stand out. Returns the name of a span that was clicked, or nothing.
    std::string draw(const FrameTimes::Frame& frame, std::string_view marked, float height);

private:
    void steer(float left, float width);

    /// They stay, as workers come and go from frame to frame.
    unsigned lanes_ = 1;
    /// The part of the frame that is in sight, from 0 to 1.
    double from_ = 0;
    double extent_ = 1;
};

} // namespace orrery::editor
