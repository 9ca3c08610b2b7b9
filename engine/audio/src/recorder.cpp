#include "mixer.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

std::int16_t to_16_bits(float sample) {
    return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32'768, -32'768.F, 32'767.F)));
}

} // namespace

Recorder::Recorder(std::uint32_t rate) {
    if (rate < 8'000 || rate > 192'000)
        throw Error("a recording's rate must be from 8000 to 192000 Hz, not " + std::to_string(rate));
    mixer_ = std::make_unique<audio::Mixer>(audio::Device::open_loopback(rate));
}

Recorder::~Recorder() = default;

void Recorder::mix(const SoundPacket& packet, std::span<std::int16_t> samples) {
    mixer_->play(packet);
    std::array<audio::Frame, 1024> room;
    for (std::size_t at = 0; at + 1 < samples.size();) {
        const std::span frames = std::span(room).first(std::min(room.size(), (samples.size() - at) / 2));
        mixer_->device().render(frames);
        for (const audio::Frame frame : frames) {
            samples[at++] = to_16_bits(frame.left);
            samples[at++] = to_16_bits(frame.right);
        }
    }
}

} // namespace orrery
