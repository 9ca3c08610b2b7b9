#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace orrery::audio {

struct Frame {
    float left = 0, right = 0;
};

/// A clip's frames in order, in stereo. They are finite.
class Stream {
public:
    virtual ~Stream() = default;

    /// Gives fewer than were asked for only at the end, or at a fault.
    virtual std::size_t read(std::span<Frame> frames) = 0;
    /// Past the end, it goes to the end.
    virtual void seek(std::uint64_t frame) = 0;
    virtual std::uint64_t place() const = 0;
    /// Empty, or why no more can be read. It is a literal.
    virtual std::string_view fault() const { return {}; }
};

} // namespace orrery::audio
