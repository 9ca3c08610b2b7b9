#pragma once

#include <cstdint>

namespace orrery {

/// The resource that says how much a script may use. One that goes beyond it is stopped, with an error.
struct ScriptLimits {
    /// In one callback. What a library function does on a script's behalf counts too.
    std::uint64_t instructions = 50'000'000;
    /// In one callback. A command counts once, and once more for each 64 bytes of text or data that it takes or gives.
    std::uint64_t commands = 1'000'000;
    /// The bytes by which one callback may grow its language's memory, and the most that a language may hold.
    std::uint64_t memory = std::uint64_t{64} << 20;
    std::uint64_t total_memory = std::uint64_t{1} << 30;
    /// Of the processor, in one callback. Unlike the counts it ends at no fixed place, so it is only the last resort.
    double seconds = 10;
};

} // namespace orrery
