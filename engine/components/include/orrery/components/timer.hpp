#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstdint>
#include <string>

namespace orrery {

/// Counts up to a duration, once or over and over. To start it again, set `elapsed` to 0.
struct Timer {
    float duration = 1;
    float elapsed = 0;
    bool repeat = false;
    std::string tag{};
    /// A one-shot timer stays finished; a repeating one is finished only in the frames where it wraps.
    bool finished = false;
    /// In this frame.
    std::uint32_t times_finished = 0;
    /// What rounding took from `elapsed`: see seconds.hpp.
    float carry = 0;

    static void describe(reflect::Describe<Timer>& type);
};

} // namespace orrery
