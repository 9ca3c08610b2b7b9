#include "clip_store.hpp"

#include "decoder.hpp"

#include <algorithm>

namespace orrery::audio {
namespace {

// Nearly three seconds at 48 kHz: most effects, and little enough to decode within a frame.
constexpr std::size_t longest_kept = 1 << 17;
constexpr std::size_t most_kept = (64 << 20) / sizeof(Frame);

class Decoded final : public Stream {
public:
    explicit Decoded(std::shared_ptr<const std::vector<Frame>> frames) : frames_(std::move(frames)) {}

    std::size_t read(std::span<Frame> frames) override {
        const std::size_t count = std::min(frames.size(), frames_->size() - place_);
        std::ranges::copy(std::span(*frames_).subspan(place_, count), frames.begin());
        place_ += count;
        return count;
    }
    void seek(std::uint64_t frame) override { place_ = std::min(frame, frames_->size()); }
    std::uint64_t place() const override { return place_; }

private:
    std::shared_ptr<const std::vector<Frame>> frames_;
    std::uint64_t place_ = 0;
};

} // namespace

std::unique_ptr<Stream> ClipStore::open(const std::shared_ptr<const SoundClip>& clip) {
    if (const auto known = by_clip_.find(clip.get()); known != by_clip_.end()) {
        kept_.splice(kept_.begin(), kept_, known->second);
        return std::make_unique<Decoded>(known->second->frames);
    }
    auto decoder = open_decoder(*clip);
    if (!decoder) {
        report(decoder.error());
        return nullptr;
    }
    if (clip->frames > longest_kept) return std::move(*decoder);

    std::vector<Frame> frames(clip->frames);
    frames.resize((*decoder)->read(frames));
    report_any_fault(*clip, **decoder);
    keep({clip, std::make_shared<const std::vector<Frame>>(std::move(frames))});
    return std::make_unique<Decoded>(kept_.front().frames);
}

void ClipStore::keep(Kept kept) {
    kept_frames_ += kept.clip->frames;
    kept_.push_front(std::move(kept));
    by_clip_[kept_.front().clip.get()] = kept_.begin();
    while (kept_frames_ > most_kept) {
        kept_frames_ -= kept_.back().clip->frames;
        by_clip_.erase(kept_.back().clip.get());
        kept_.pop_back();
    }
}

void ClipStore::report_any_fault(const SoundClip& clip, const Stream& stream) {
    if (!stream.fault().empty()) report(describe_fault(clip, stream));
}

void ClipStore::report(const Diagnostic& problem) {
    if (reported_.insert(problem.file).second) problem.log();
}

} // namespace orrery::audio
