#pragma once

#include "stream.hpp"

#include <orrery/sound/sound_packet.hpp>

#include <atomic>

namespace orrery::audio {

/// What one voice plays: a stream, looped, and with its gain and pan applied. OpenAL pulls the frames from its own
/// thread, so music goes on through a stall of the game's. OpenAL's own panning follows a model of a room and its
/// changes of gain take about a millisecond, which is why both are done here.
class Feed {
public:
    Feed(std::unique_ptr<Stream> stream, const PacketSound& sound);

    // From the game's thread.

    /// Returns the pitch at which the frames are to be played.
    float steer(const PacketSound& sound);
    /// Fades out and ends, after playing on for so long.
    void release(double seconds);
    /// Only once OpenAL has stopped pulling.
    const Stream& stream() const { return *stream_; }

    /// From OpenAL's thread. Fewer frames than were asked for are the last.
    std::size_t pull(std::span<Frame> frames);

private:
    std::size_t read_looped(std::span<Frame> frames);
    std::size_t read_thinned(std::span<Frame> frames);
    void shape(std::span<Frame> frames, Heard wanted);

    std::unique_ptr<Stream> stream_;

    std::atomic<Heard> wanted_;
    std::atomic<bool> looping_;
    /// So many of the clip's frames make one of ours.
    std::atomic<std::uint32_t> stride_;
    /// How many of ours are played in a second.
    std::atomic<float> speed_;
    /// After a release, the frames that are left before the fade.
    std::atomic<std::int64_t> grace_ = -1;

    Heard now_, goal_;
    std::uint32_t steps_left_ = 0;
};

} // namespace orrery::audio
