// What reading and writing agree on about numbers.
#pragma once

#include <orrery/reflect/text.hpp>
#include <orrery/reflect/type.hpp>

#include <cmath>

namespace orrery::reflect {

/// The least double that rounds to an infinite float.
inline constexpr double float_overflow = 0x1.ffffffp127;

inline bool contains(Range range, double number) {
    return number >= range.min && number <= range.max;
}

/// Compared as floats: 0.1f is above 0.1, yet within a range that ends there.
inline bool contains(Range range, float number) {
    const auto rounded = [](double end) { return std::abs(end) < float_overflow ? static_cast<float>(end) : end; };
    return number >= rounded(range.min) && number <= rounded(range.max);
}

/// " from 0 to 1", " of at least 0", " of at most 1" or nothing.
inline std::string range_text(Range range) {
    const bool low = std::isfinite(range.min), high = std::isfinite(range.max);
    if (low && high) return " from " + number_text(range.min) + " to " + number_text(range.max);
    if (low) return " of at least " + number_text(range.min);
    return high ? " of at most " + number_text(range.max) : "";
}

} // namespace orrery::reflect
