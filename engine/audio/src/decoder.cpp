#include "decoder.hpp"

#include <orrery/audio.hpp>

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <fstream>
#include <numbers>

namespace orrery::audio {
namespace {

using Format = SoundClip::Format;

/// The part of a file that is sound. The MP3 decoder prints complaints about anything else, and cannot be told not to.
class FilePart {
public:
    explicit FilePart(const SoundClip& clip)
        : preface_(clip.preface),
          begin_(static_cast<sf_count_t>(clip.begin)),
          size_(static_cast<sf_count_t>(preface_.size() + clip.end - clip.begin)) {
        if (file_.open(clip.file, std::ios::in | std::ios::binary)) seek(0, SEEK_SET);
    }

    SNDFILE* open(SF_INFO& info) {
        SF_VIRTUAL_IO io{
            .get_filelen = [](void* self) { return of(self).size_; },
            .seek = [](sf_count_t offset, int whence, void* self) { return of(self).seek(offset, whence); },
            .read = [](void* to, sf_count_t count, void* self) { return of(self).read(static_cast<char*>(to), count); },
            .tell = [](void* self) { return of(self).at_; },
        };
        return sf_open_virtual(&io, SFM_READ, &info, this);
    }
    bool is_open() const { return file_.is_open(); }

private:
    static FilePart& of(void* self) { return *static_cast<FilePart*>(self); }

    sf_count_t seek(sf_count_t offset, int whence) {
        const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at_ : size_;
        at_ = from + std::clamp(offset, -from, size_ - from);
        file_.pubseekpos(begin_ + std::max<sf_count_t>(at_ - std::ssize(preface_), 0));
        return at_;
    }
    sf_count_t read(char* to, sf_count_t count) {
        const sf_count_t from = at_;
        if (at_ < std::ssize(preface_)) at_ += static_cast<sf_count_t>(preface_.copy(to, count, at_));
        try {
            at_ += file_.sgetn(to + (at_ - from), std::min(from + count, size_) - at_);
        } catch (const std::ios::failure&) {
            return 0; // the caller is C
        }
        return at_ - from;
    }

    std::string preface_;
    std::filebuf file_;
    sf_count_t begin_, size_, at_ = 0;
};

/// How much of each channel goes to the left and to the right.
std::vector<Frame> stereo_shares(const SoundClip& clip) {
    // Capitals are the front; `l` and `r` are the sides and the back; `c` is any centre, and the bass.
    constexpr std::string_view wav_order[] = {"M", "LR", "LRc", "LRlr", "LRclr", "LRcclr", "LRccclr", "LRcclrlr"};
    constexpr std::string_view ogg_order[] = {"M", "LR", "LcR", "LRlr", "LcRlr", "LcRlrc", "LcRlrcc", "LcRlrlrc"};
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    std::vector<Frame> shares;
    if (clip.channels > std::size(wav_order)) {
        const float share = 1 / std::sqrt(static_cast<float>(clip.channels));
        shares.assign(clip.channels, {share, share});
        return shares;
    }
    for (const char speaker : (clip.format == Format::Ogg ? ogg_order : wav_order)[clip.channels - 1]) {
        const float share = speaker < 'a' ? 1 : half_power;
        shares.push_back({speaker == 'R' || speaker == 'r' ? 0 : share, speaker == 'L' || speaker == 'l' ? 0 : share});
    }
    return shares;
}

/// A file of floats can hold anything, and one bad sample would silence the limiter for good.
float tamed(float sample) {
    return std::isnan(sample) ? 0 : std::clamp(sample, -16.F, 16.F);
}

class Decoder final : public Stream {
public:
    explicit Decoder(const SoundClip& clip) : part_(clip), shares_(stereo_shares(clip)), last_jump_(clip.last_jump) {}

    /// Empty, or what is wrong.
    std::string open(const SoundClip& clip) {
        if (!part_.is_open()) return "cannot read it: " + std::generic_category().message(errno);
        SF_INFO info{};
        file_.reset(part_.open(info));
        if (!file_) return std::format("byte {}: cannot decode its header: {}", clip.begin, sf_strerror(nullptr));
        if (std::cmp_not_equal(info.channels, clip.channels) || std::cmp_not_equal(info.samplerate, clip.rate))
            return "the file has changed since it was first read";
        length_ = std::min(clip.frames, static_cast<std::uint64_t>(info.frames));
        return {};
    }

    std::size_t read(std::span<Frame> frames) override {
        std::size_t done = 0;
        while (done < frames.size() && !ended_) {
            const auto wanted =
                static_cast<sf_count_t>(std::min(frames.size() - done, samples_.size() / shares_.size()));
            const sf_count_t got = sf_readf_float(file_.get(), samples_.data(), wanted);
            fold(frames.subspan(done, got));
            done += got;
            place_ += got;
            // The FLAC decoder may put silence in the place of what it cannot read, and go on.
            const bool failed = sf_error(file_.get()) != SF_ERR_NO_ERROR;
            ended_ = failed || got < wanted;
            if (failed || (ended_ && place_ < length_))
                fault_ = "the sound is damaged, and cannot be decoded to its end";
        }
        return done;
    }

    void seek(std::uint64_t frame) override {
        if (frame == place_ || !fault_.empty()) return;
        ended_ = frame >= length_;
        place_ = ended_ ? length_ : std::min(frame, last_jump_);
        if (!ended_ && sf_seek(file_.get(), static_cast<sf_count_t>(place_), SEEK_SET) < 0) {
            ended_ = true;
            fault_ = "cannot seek in it; it is damaged, or its encoding allows no seeking";
        }
        std::array<Frame, 512> skipped;
        while (!ended_ && place_ < frame) read(std::span(skipped).first(std::min(skipped.size(), frame - place_)));
    }

    std::uint64_t place() const override { return place_; }
    std::string_view fault() const override { return fault_; }

private:
    struct Close {
        void operator()(SNDFILE* file) const { sf_close(file); }
    };

    void fold(std::span<Frame> frames) const {
        const float* next = samples_.data();
        for (Frame& frame : frames) {
            frame = {};
            for (const Frame share : shares_) {
                const float sample = tamed(*next++);
                frame = {frame.left + sample * share.left, frame.right + sample * share.right};
            }
        }
    }

    FilePart part_;
    std::unique_ptr<SNDFILE, Close> file_;
    std::vector<Frame> shares_;
    std::array<float, 4096> samples_{};
    std::uint64_t last_jump_;
    std::uint64_t place_ = 0, length_ = 0;
    bool ended_ = false;
    std::string_view fault_;
};

} // namespace

std::expected<std::unique_ptr<Stream>, Diagnostic> open_decoder(const SoundClip& clip) {
    auto decoder = std::make_unique<Decoder>(clip);
    if (std::string problem = decoder->open(clip); !problem.empty())
        return std::unexpected(Diagnostic{.file = clip.file.string(), .message = std::move(problem)});
    return decoder;
}

Diagnostic describe_fault(const SoundClip& clip, const Stream& stream) {
    return {.file = clip.file.string(),
            .message = std::format("at {:.3f} s: {}", static_cast<double>(stream.place()) / clip.rate, stream.fault())};
}

} // namespace orrery::audio

namespace orrery {

std::expected<std::uint64_t, Diagnostic> decode_clip(const SoundClip& clip) {
    if (clip.frames == 0) return 0;
    auto stream = audio::open_decoder(clip);
    if (!stream) return std::unexpected(std::move(stream.error()));
    std::array<audio::Frame, 2048> frames;
    while ((*stream)->read(frames) == frames.size()) {
    }
    if (!(*stream)->fault().empty()) return std::unexpected(audio::describe_fault(clip, **stream));
    return (*stream)->place();
}

} // namespace orrery
