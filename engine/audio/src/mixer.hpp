#pragma once

#include "clip_store.hpp"
#include "device.hpp"
#include "feed.hpp"

#include <orrery/audio.hpp>

#include <array>
#include <optional>

namespace orrery::audio {

/// Keeps a device's voices in step with the packets.
class Mixer {
public:
    explicit Mixer(std::unique_ptr<Device> device);
    Mixer(const Mixer&) = delete;
    ~Mixer();

    /// Starts, steers and stops voices. Giving the same packet again changes nothing.
    void play(const SoundPacket& packet);
    Device& device() { return *device_; }

private:
    /// It is free when it has neither a sound nor a feed. With only a feed it is fading out, and with only a sound it
    /// has run out before the packet said so.
    struct Voice {
        ALuint source = 0, buffer = 0;
        std::optional<std::uint64_t> sound;
        std::optional<Feed> feed;
        std::shared_ptr<const SoundClip> clip;
        /// As the last packet had it.
        bool ends = false, looping = false;
        const SoundClip* last_clip = nullptr;
        double time = 0, advance = 0;
        bool chosen = false;

        /// False if the game has jumped to another time, as by a rewind.
        bool goes_on_with(const PacketSound& next) const;
    };
    struct Candidate {
        const PacketSound* sound;
        Voice* voice;
    };

    void reclaim(Voice& voice);
    void choose(const SoundPacket& packet);
    void start(Voice& voice, const PacketSound& sound);
    static void steer(Voice& voice, const PacketSound& sound, double seconds);

    ClipStore clips_;
    /// Twice as many as are heard, so that all can fade out as others begin.
    std::array<Voice, 2 * max_voices> voices_;
    std::vector<Voice*> by_sound_;
    std::vector<Candidate> chosen_;
    // Last, so that it goes first: until then it pulls from the feeds.
    std::unique_ptr<Device> device_;
};

} // namespace orrery::audio
