#include "tick_tally.hpp"

#include <orrery/ecs/world.hpp>
#include <orrery/reflect/plural.hpp>

#include <algorithm>
#include <bit>
#include <format>

namespace orrery {

void TickTally::add(std::int64_t nanoseconds, bool overran, std::uint64_t skipped) {
    const std::uint64_t time = std::max<std::int64_t>(nanoseconds, 0);
    const int shift = std::max(static_cast<int>(std::bit_width(time)) - fine_bits - 1, 0);
    ++buckets_[(static_cast<std::size_t>(shift) << fine_bits) + (time >> shift)];
    ++ticks_;
    overruns_ += overran ? 1 : 0;
    skipped_ += skipped;
    best_ = std::min(best_, time);
    worst_ = std::max(worst_, time);
}

std::uint64_t TickTally::median() const {
    if (ticks_ == 0) return 0;
    std::size_t bucket = 0;
    for (std::uint64_t seen = buckets_[0]; seen < (ticks_ + 1) / 2;) seen += buckets_[++bucket];
    const std::size_t shift = std::max<std::size_t>(bucket >> fine_bits, 1) - 1;
    const std::uint64_t lowest = (bucket - (shift << fine_bits)) << shift;
    return std::clamp(lowest + (std::uint64_t{1} << shift) / 2, best_, worst_);
}

TickReport TickTally::report(const World& world) const {
    return {.frame = world.time().frame,
            .entities = world.size(),
            .ticks = ticks_,
            .overruns = overruns_,
            .skipped = skipped_,
            .median = static_cast<double>(median()) / 1e9,
            .worst = static_cast<double>(worst_) / 1e9};
}

std::string TickReport::text() const {
    return std::format("frame {}: {}, median {:.3f} ms, worst {:.3f} ms, {}, {} skipped, {}", frame,
                       reflect::counted(ticks, "tick"), median * 1e3, worst * 1e3,
                       reflect::counted(overruns, "overrun"), skipped,
                       reflect::counted(entities, "entity", "entities"));
}

} // namespace orrery
