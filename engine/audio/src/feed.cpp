#include "feed.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace orrery::audio {
namespace {

constexpr float fade_seconds = 0.01F;
// OpenAL takes at most ten frames for each that it gives, and would play anything faster too slowly.
constexpr float top_speed = 400'000;
constexpr auto max_stride = static_cast<std::size_t>(SoundClip::max_rate * max_pitch / top_speed) + 1;

/// The far side goes silent, and its channel moves across so that nothing of a stereo clip is lost.
Frame panned(Frame frame, float pan) {
    const float kept = 1 - std::abs(pan), moved = std::abs(pan) * (frame.left + frame.right) / 2;
    return {frame.left * kept + (pan < 0 ? moved : 0), frame.right * kept + (pan > 0 ? moved : 0)};
}

} // namespace

// A clip's start is meant to be heard as it is. Anywhere else, it begins in the middle of a wave.
Feed::Feed(std::unique_ptr<Stream> stream, const PacketSound& sound)
    : stream_(std::move(stream)), now_{sound.time == 0 ? sound.gain : 0, sound.pan}, goal_(now_) {
    stream_->seek(std::llround(sound.time * sound.clip->rate));
}

float Feed::steer(const PacketSound& sound) {
    const float speed = static_cast<float>(sound.clip->rate) * sound.pitch;
    const float stride = std::max(std::ceil(speed / top_speed), 1.F);
    wanted_ = {sound.gain, sound.pan};
    looping_ = sound.looping;
    stride_ = static_cast<std::uint32_t>(stride);
    speed_ = speed / stride;
    return sound.pitch / stride;
}

void Feed::release(double seconds) {
    grace_ = static_cast<std::int64_t>(seconds * speed_);
}

std::size_t Feed::pull(std::span<Frame> frames) {
    const std::int64_t grace = grace_;
    if (grace > 0) grace_ = std::max<std::int64_t>(grace - std::ssize(frames), 0);
    if (grace == 0 && now_.gain == 0) return 0;

    std::size_t count = stride_ == 1 ? read_looped(frames) : read_thinned(frames);
    // OpenAL holds the last frame that it gets for up to 20 ms.
    if (count + 1 < frames.size()) frames[count++] = {};
    frames = frames.first(count);
    shape(frames, grace == 0 ? Heard{0, now_.pan} : wanted_.load());
    return frames.size();
}

std::size_t Feed::read_looped(std::span<Frame> frames) {
    std::size_t done = stream_->read(frames);
    while (done < frames.size() && looping_) {
        stream_->seek(0);
        const std::size_t more = stream_->read(frames.subspan(done));
        if (more == 0) break;
        done += more;
    }
    return done;
}

std::size_t Feed::read_thinned(std::span<Frame> frames) {
    std::array<Frame, max_stride> room;
    const std::span group = std::span(room).first(stride_);
    const float share = 1 / static_cast<float>(group.size());
    std::size_t done = 0;
    for (; done < frames.size() && read_looped(group) == group.size(); ++done) {
        Frame& mean = frames[done] = {};
        for (const Frame each : group) mean = {mean.left + each.left * share, mean.right + each.right * share};
    }
    return done;
}

void Feed::shape(std::span<Frame> frames, Heard wanted) {
    if (wanted.gain != goal_.gain || wanted.pan != goal_.pan) {
        goal_ = wanted;
        steps_left_ = 1 + static_cast<std::uint32_t>(fade_seconds * speed_);
    }
    for (Frame& frame : frames) {
        if (steps_left_ != 0) {
            const float part = 1 / static_cast<float>(steps_left_--);
            now_ = {std::lerp(now_.gain, goal_.gain, part), std::lerp(now_.pan, goal_.pan, part)};
        }
        frame = panned({frame.left * now_.gain, frame.right * now_.gain}, now_.pan);
    }
}

} // namespace orrery::audio
