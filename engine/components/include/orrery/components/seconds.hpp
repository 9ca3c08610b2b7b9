// Counting time in a float without drift. Summed plainly at 60 frames a second, an hour is off by about a second.
#pragma once

#include <algorithm>
#include <limits>

namespace orrery {

/// The value with the `carry` that `store_seconds` left. The carry of a value that was since overwritten is dropped.
inline double load_seconds(float value, float carry) {
    const double exact = static_cast<double>(value) + carry;
    return static_cast<float>(exact) == value ? exact : value;
}

/// Rounds into `value`, and keeps what that loses in `carry`.
inline void store_seconds(double exact, float& value, float& carry) {
    value = static_cast<float>(exact);
    carry = static_cast<float>(exact - value);
}

/// How near to the end of `span` counts as the end. 0.1f is a little over 0.1, yet six frames of 1/60 s must reach it.
inline double seconds_slack(double span, double dt) {
    return std::min(span * std::numeric_limits<float>::epsilon(), dt / 2);
}

/// Takes a frame off `remaining` and adds it to `passed`. True if that leaves none, which is then exactly 0.
inline bool count_down(float& remaining, float& carry, double& passed, double dt) {
    passed += dt;
    const double left = load_seconds(remaining, carry) - dt;
    const bool over = left <= seconds_slack(passed, dt);
    store_seconds(over ? 0 : left, remaining, carry);
    return over;
}

} // namespace orrery
