#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

#include <map>
#include <string>
#include <vector>

namespace orrery {

/// One animation of a SpriteAnimator.
struct SpriteClip {
    /// Regions of the sprite's atlas.
    std::vector<std::string> frames{};
    float fps = 10;
    bool looping = false;

    static void describe(reflect::Describe<SpriteClip>& type);
};

/// Steps the region of its entity's Sprite through a clip.
struct SpriteAnimator {
    std::map<std::string, SpriteClip> clips{};
    /// A new name starts that clip, and the same one lets it go on. With none, the sprite stays as it is.
    std::string playing{};
    /// 0 holds the frame, and below 0 the clip runs backwards.
    float speed = 1;
    /// The place in the clip's frames.
    int frame = 0;
    /// Whether a clip that does not loop has reached its end.
    bool finished = false;
    /// How much of the frame's time has passed, from 0 to 1.
    double share = 0;
    /// The clip that `frame` belongs to. Empty before it starts.
    std::string started{};

    /// Starts the clip that is playing again.
    void restart() {
        seek(0);
        started.clear();
    }
    /// Goes to the start of a frame of the clip that is playing.
    void seek(int to) {
        frame = to;
        share = 0;
        finished = false;
        started = playing;
    }

    static void describe(reflect::Describe<SpriteAnimator>& type);
};

/// The event of a clip that has shown its last frame in full: once, or if it loops, in each frame where it wraps.
struct ClipEnded {
    Entity entity;
    std::string clip;
    bool looping = false;
};

} // namespace orrery
