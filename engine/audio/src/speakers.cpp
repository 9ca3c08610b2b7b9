#include "mixer.hpp"

#include <orrery/app/log.hpp>

namespace orrery {
namespace {

// A device that is lost as soon as it opens is not to hold up every frame.
constexpr int max_losses = 16;

} // namespace

Speakers::Speakers() = default;
Speakers::~Speakers() = default;

void Speakers::open() {
    if (std::exchange(tried_, true)) return;
    if (std::unique_ptr<audio::Device> device = audio::Device::open())
        mixer_ = std::make_unique<audio::Mixer>(std::move(device));
}

void Speakers::play(const SoundPacket& packet) {
    // The packet says where each sound is, so on another device they go on from there.
    if (mixer_ && !mixer_->device().connected()) {
        mixer_.reset();
        tried_ = ++losses_ > max_losses;
    }
    if (!packet.sounds().empty()) open();
    if (mixer_)
        mixer_->play(packet);
    else if (!packet.sounds().empty() && !std::exchange(warned_, true))
        log::warning("there is no sound device, so the game runs silently");
}

} // namespace orrery
