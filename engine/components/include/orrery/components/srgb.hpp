#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace orrery {

/// Both are from 0 to 1.
inline double srgb_to_linear(double coded) {
    return coded <= 0.04045 ? coded / 12.92 : std::pow((coded + 0.055) / 1.055, 2.4);
}

/// The reverse.
inline double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

/// The nearest of sRGB's 256 levels. What is not a number is black.
inline std::uint8_t linear_to_srgb8(double linear) {
    const double level = linear > 0 ? std::min(linear, 1.0) : 0;
    return static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(level)));
}

} // namespace orrery
