#include "mixer.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::audio {
namespace {

// Less than the smallest step of 16 bits.
constexpr float inaudible = 1e-5F;
// Frames a second that can carry nothing above 20 Hz.
constexpr float too_slow = 40;
// A sound has to be this much louder to take another's voice, or two that are alike would take turns.
constexpr float voice_advantage = 1.1F;
// A device is a little behind the game, so a sound that the game has played to its end is given time to get there.
constexpr double ring_out_seconds = 0.5;
// Less is left alone, so that the small corrections of a rollback are not heard as clicks.
constexpr double least_jump_seconds = 0.25;

/// It filters out what would alias. Naming one also keeps a user's OpenAL settings out of a recording.
ALint find_resampler() {
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++i)
        if (std::string_view(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i)) == "23rd order Sinc (fast)") return i;
    return alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
}

ALsizei pull(void* feed, void* to, ALsizei bytes) noexcept {
    const std::span frames(static_cast<Frame*>(to), bytes / sizeof(Frame));
    return static_cast<ALsizei>(static_cast<Feed*>(feed)->pull(frames) * sizeof(Frame));
}

} // namespace

Mixer::Mixer(std::unique_ptr<Device> device) : device_(std::move(device)) {
    const Device::Current current(*device_);
    const ALint resampler = find_resampler();
    for (Voice& voice : voices_) {
        alGenSources(1, &voice.source);
        alGenBuffers(1, &voice.buffer);
        alSourcei(voice.source, AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
        alSourcei(voice.source, AL_SOURCE_RESAMPLER_SOFT, resampler);
    }
}

// The sources and buffers go with the device.
Mixer::~Mixer() {
    device_.reset();
    for (const Voice& voice : voices_)
        if (voice.feed) clips_.report_any_fault(*voice.clip, voice.feed->stream());
}

void Mixer::play(const SoundPacket& packet) {
    const Device::Current current(*device_);
    for (Voice& voice : voices_) reclaim(voice);
    choose(packet);

    for (Voice& voice : voices_) {
        if (std::exchange(voice.chosen, false) || !voice.sound) continue;
        voice.sound.reset();
        if (voice.feed) voice.feed->release(voice.ends ? ring_out_seconds : 0);
    }
    // Held back and let go together, so that the sounds of one frame begin with the same sample.
    std::array<ALuint, max_voices> starting{};
    std::size_t count = 0;
    auto free = voices_.begin();
    for (auto [sound, voice] : chosen_) {
        // One that ran out just before it was told to loop has to begin again.
        if (!voice || (!voice->feed && sound->looping && !voice->looping)) {
            free = std::find_if(free, voices_.end(), [](const Voice& each) { return !each.sound && !each.feed; });
            if (!voice && free == voices_.end()) continue;
            if (!voice) voice = &*free;
            start(*voice, *sound);
            if (voice->feed) starting[count++] = voice->source;
        }
        steer(*voice, *sound, packet.seconds);
    }
    if (count != 0) alSourcePlayv(static_cast<ALsizei>(count), starting.data());
}

bool Mixer::Voice::goes_on_with(const PacketSound& next) const {
    if (next.clip.get() != last_clip) return false;
    // The same packet may be given again, so any time within the last frame will do.
    const double off = next.time - (time + advance / 2);
    return std::abs(looping ? std::remainder(off, next.clip->seconds()) : off) <=
           advance / 2 + least_jump_seconds * std::max(next.pitch, 1.F);
}

void Mixer::reclaim(Voice& voice) {
    if (!voice.feed) return;
    ALint state = AL_STOPPED;
    alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
    if (state == AL_PLAYING) return;
    alSourcei(voice.source, AL_BUFFER, 0);
    clips_.report_any_fault(*voice.clip, voice.feed->stream());
    voice.feed.reset();
    voice.clip.reset();
}

void Mixer::choose(const SoundPacket& packet) {
    by_sound_.clear();
    for (Voice& voice : voices_)
        if (voice.sound) by_sound_.push_back(&voice);
    std::ranges::sort(by_sound_, {}, &Voice::sound);

    chosen_.clear();
    for (const PacketSound& sound : packet.sounds()) {
        if (sound.gain < inaudible || static_cast<float>(sound.clip->rate) * sound.pitch < too_slow) continue;
        const auto found = std::ranges::lower_bound(by_sound_, std::optional(sound.id), {}, &Voice::sound);
        const bool has_voice = found != by_sound_.end() && (*found)->sound == sound.id && (*found)->goes_on_with(sound);
        chosen_.push_back({&sound, has_voice ? *found : nullptr});
    }
    const auto rank = [](const Candidate& each) {
        return std::pair(each.sound->gain * (each.voice ? voice_advantage : 1), each.sound->id);
    };
    const std::size_t count = std::min(chosen_.size(), max_voices);
    std::ranges::partial_sort(chosen_, chosen_.begin() + static_cast<std::ptrdiff_t>(count), std::greater(), rank);
    chosen_.resize(count);
    for (const Candidate& each : chosen_)
        if (each.voice) each.voice->chosen = true;
}

void Mixer::start(Voice& voice, const PacketSound& sound) {
    voice.sound = sound.id;
    std::unique_ptr<Stream> stream = clips_.open(sound.clip);
    if (!stream) return;
    voice.clip = sound.clip;
    Feed& feed = voice.feed.emplace(std::move(stream), sound);
    alBufferCallbackSOFT(voice.buffer, AL_FORMAT_STEREO_FLOAT32, static_cast<ALsizei>(sound.clip->rate), pull, &feed);
    alSourcei(voice.source, AL_BUFFER, static_cast<ALint>(voice.buffer));
}

void Mixer::steer(Voice& voice, const PacketSound& sound, double seconds) {
    voice.last_clip = sound.clip.get();
    voice.time = sound.time;
    voice.advance = seconds * sound.pitch;
    voice.ends = sound.ends;
    voice.looping = sound.looping;
    if (voice.feed) alSourcef(voice.source, AL_PITCH, voice.feed->steer(sound));
}

} // namespace orrery::audio
