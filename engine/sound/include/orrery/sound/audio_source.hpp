// What a game uses to make sounds.
#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <memory>
#include <optional>
#include <string>

namespace orrery {

struct SoundClip;

/// Plays a clip for as long as its entity lives. Any field may be changed while it does.
struct AudioSource {
    /// What AudioSources remembers between frames. It decides nothing in the simulation.
    struct Memo {
        std::string clip_id;
        std::shared_ptr<const SoundClip> clip;
        Entity entity;
        std::uint64_t id = 0;
        double time = 0;

        static void describe(reflect::Describe<Memo>& type);
    };

    std::string clip_id{};
    float volume = 1;
    float pitch = 1;
    bool looping = false;
    bool auto_play = false;
    bool spatial = false;
    float min_distance = 120;
    float max_distance = 1000;
    float pan_width = 600;
    bool follows_time = false;
    /// It becomes false in the frame that plays the end of the clip, or finds that there is no clip.
    bool playing = false;
    /// Seconds into the clip.
    double time = 0;
    /// Whether `auto_play` has had its turn.
    bool started = false;
    /// The clip that `time` is about. Another `clip_id` begins at 0.
    std::string timed_clip{};
    Memo memo{};

    /// Goes on from `time`. It does nothing to a source that is playing.
    void play() { playing = started = true; }
    /// Ends the sound, and keeps its place.
    void pause() {
        playing = false;
        started = true;
    }
    /// Moves to that place in the clip, playing or not.
    void seek(double seconds) {
        time = seconds;
        timed_clip = clip_id;
    }
    /// Ends the sound, and goes back to the start.
    void stop() {
        pause();
        seek(0);
    }
    /// Plays from the start.
    void restart() {
        play();
        seek(0);
    }

    static void describe(reflect::Describe<AudioSource>& type);
};

/// Sounds are heard from this entity, and not from the camera. Of several, the one with the lowest slot counts.
struct AudioListener {
    enum class Space : std::uint8_t { Auto, TwoD, ThreeD };

    Space space = Space::Auto;

    static void describe(reflect::Describe<AudioListener>& type);
};

void describe(reflect::Describe<AudioListener::Space>& type);

/// An event that plays a clip once, to its end, whatever becomes of its sender. The fields are those of AudioSource.
struct PlaySound {
    std::string clip_id{};
    float volume = 1;
    float pitch = 1;
    /// In the world. With none, it is not spatial.
    std::optional<Vec3> position{};
    float min_distance = 120;
    float max_distance = 1000;
    float pan_width = 600;
    bool follows_time = false;
};

/// The resource `audio`.
struct AudioSettings {
    /// Multiplies that of every sound.
    float volume = 1;
    /// Holds every sound where it is.
    bool paused = false;
};

} // namespace orrery
