// Turns sound packets into sound. It reads nothing else of a game, and nothing in a game reads it.
#pragma once

#include <orrery/sound/sound_packet.hpp>

namespace orrery {

namespace audio {
class Mixer;
}

/// So many sounds are heard at once: the loudest.
inline constexpr std::size_t max_voices = 64;

/// Plays through the default sound device. With none it is silent, and logs one warning at the first sound.
class Speakers {
public:
    Speakers();
    Speakers(const Speakers&) = delete;
    ~Speakers();

    /// Opens the device now. Otherwise the first sound does, which takes a moment.
    void open();
    /// Call it after each frame. The sounds go on by themselves until the next call; an empty packet stops them.
    void play(const SoundPacket& packet);

private:
    std::unique_ptr<audio::Mixer> mixer_;
    bool tried_ = false, warned_ = false;
    int losses_ = 0;
};

/// Mixes into memory, as fast as it can and with no device. The same calls give the same samples.
class Recorder {
public:
    /// In frames a second. Throws Error unless it is from 8,000 to 192,000.
    explicit Recorder(std::uint32_t rate);
    Recorder(const Recorder&) = delete;
    ~Recorder();

    /// Fills `samples`, left and right in turn, with what comes next. A frame may be mixed in several calls.
    void mix(const SoundPacket& packet, std::span<std::int16_t> samples);

private:
    std::unique_ptr<audio::Mixer> mixer_;
};

/// Keeps the process from so much as looking for sound devices. Call it before the first Recorder, in a program that
/// will have no Speakers.
void forgo_sound_devices();

/// Decodes the whole clip to find any damage, and gives its number of frames.
std::expected<std::uint64_t, Diagnostic> decode_clip(const SoundClip& clip);

} // namespace orrery
