#pragma once

#include <orrery/app/realtime.hpp>

#include <array>

namespace orrery {

class World;

/// Sums up any number of ticks in fixed memory.
class TickTally {
public:
    void add(std::int64_t nanoseconds, bool overran, std::uint64_t skipped);
    TickReport report(const World& world) const;

private:
    // A histogram with 32 buckets for each doubling, so the middle of one is within 1/64 of all that it holds.
    static constexpr int fine_bits = 5;

    std::uint64_t median() const;

    std::array<std::uint64_t, 64 << fine_bits> buckets_{};
    std::uint64_t ticks_ = 0, overruns_ = 0, skipped_ = 0;
    std::uint64_t best_ = UINT64_MAX, worst_ = 0;
};

} // namespace orrery
