#pragma once

#include "stream.hpp"

#include <orrery/sound/sound_clip.hpp>

#include <list>
#include <map>
#include <memory>
#include <set>
#include <vector>

namespace orrery::audio {

/// Gives the samples of clips. Short ones are decoded once and kept; long ones are decoded as they play.
class ClipStore {
public:
    /// Null if it cannot be decoded.
    std::unique_ptr<Stream> open(const std::shared_ptr<const SoundClip>& clip);
    /// Logs the stream's fault, if it has one, unless one of that file was logged before.
    void report_any_fault(const SoundClip& clip, const Stream& stream);

private:
    using Frames = std::shared_ptr<const std::vector<Frame>>;
    struct Kept {
        std::shared_ptr<const SoundClip> clip;
        Frames frames;
    };

    void report(const Diagnostic& problem);
    void keep(Kept kept);

    /// The last to be used comes first.
    std::list<Kept> kept_;
    std::map<const SoundClip*, std::list<Kept>::iterator> by_clip_;
    std::size_t kept_frames_ = 0;
    std::set<std::string> reported_;
};

} // namespace orrery::audio
