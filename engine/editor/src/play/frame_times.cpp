#include "play/frame_times.hpp"

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr std::uint64_t frames_averaged = 30;

} // namespace

void FrameTimes::record(const TraceSpan& span) {
    if (coming_.spans.empty()) origin_ = span.begin;
    const auto seconds = [this](std::int64_t time) { return static_cast<double>(time - origin_) * 1e-9; };
    const Span& added = coming_.spans.emplace_back(std::string(span.name), std::string(span.phase), span.thread,
                                                   seconds(span.begin), seconds(span.end), span.rows);
    coming_.number = span.frame;

    const auto systems = span.fused.empty() ? std::span(&span.name, 1) : span.fused;
    for (const std::string_view name : systems) {
        auto tally = tallies_.find(name);
        if (tally == tallies_.end()) tally = tallies_.emplace(name, Tally{}).first;
        tally->second.this_frame += (added.end - added.begin) / static_cast<double>(systems.size());
        tally->second.average.fused = systems.size() > 1;
    }
}

void FrameTimes::finish_frame() {
    if (coming_.spans.empty()) return;
    // The span that ends first need not be the one that began first.
    const double start = std::ranges::min_element(coming_.spans, {}, &Span::begin)->begin;
    coming_.seconds = 0;
    for (Span& span : coming_.spans) {
        span.begin -= start;
        span.end -= start;
        coming_.seconds = std::max(coming_.seconds, span.end);
    }
    const double weight = 1 / static_cast<double>(std::min(++frames_, frames_averaged));
    average_frame_ += (coming_.seconds - average_frame_) * weight;
    for (auto& [name, tally] : tallies_) {
        tally.average.seconds += (tally.this_frame - tally.average.seconds) * weight;
        tally.this_frame = 0;
    }
    std::swap(last_, coming_);
    coming_.spans.clear();
}

const FrameTimes::Average* FrameTimes::average(std::string_view system) const {
    const auto found = tallies_.find(system);
    return found == tallies_.end() ? nullptr : &found->second.average;
}

} // namespace orrery::editor
