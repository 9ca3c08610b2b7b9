// All that is heard in one frame. The systems fill it, with or without a device to play it.
#pragma once

#include <orrery/components/math.hpp>
#include <orrery/sound/sound_clip.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace orrery {

inline constexpr float max_gain = 16;
inline constexpr float max_pitch = 16;

/// How a sound reaches the ears.
struct Heard {
    float gain = 1;
    /// From -1 at the left to 1 at the right.
    float pan = 0;
};

/// Where sounds are heard from.
struct Ears {
    Vec3 position{0, 0, 0};
    /// Of length 1.
    Vec3 right{1, 0, 0};
    /// If so, z plays no part.
    bool flat = true;

    /// For a sound at that point of the world; the other three are the fields of AudioSource. Both results are finite.
    Heard hear(Vec3 point, float min_distance, float max_distance, float pan_width) const;
};

/// One playing of a clip.
struct PacketSound {
    /// The same in each frame for as long as it plays on without a jump. See SoundPacket::new_id.
    /// After a restore an id may come again, with another time or clip.
    std::uint64_t id = 0;
    std::shared_ptr<const SoundClip> clip;
    /// Seconds into the clip as the frame begins.
    double time = 0;
    float gain = 1;
    float pan = 0;
    float pitch = 1;
    bool looping = false;
    /// Whether this frame reaches the end of the clip.
    bool ends = false;
};

/// A resource. From SoundBegin on, any system may add to it, and after the frame it is complete. It is not in the dump
/// or the hash. A sound that it no longer lists has stopped.
class SoundPacket {
public:
    Ears ears;
    /// The frame's length in real seconds.
    double seconds = 0;
    /// The game's seconds in a real one.
    float time_scale = 1;
    /// From AudioSettings. `add` applies both.
    float volume = 1;
    bool paused = false;
    /// Snapshots hold it, so that a frame which is run again gives its sounds the same ids.
    std::uint64_t last_id = 0;

    std::uint64_t new_id() { return ++last_id; }
    /// Plays the sound for this frame, with its numbers put in range. One whose pitch is not above 0 stands still.
    /// Returns its time for the next frame, or none if it has ended or has no clip.
    std::optional<double> add(PacketSound sound);
    /// Each has a clip and a time within it, a gain from 0 to max_gain, and a pitch above 0 and at most max_pitch.
    std::span<const PacketSound> sounds() const { return sounds_; }
    void clear() { sounds_.clear(); }

private:
    std::vector<PacketSound> sounds_;
};

} // namespace orrery
