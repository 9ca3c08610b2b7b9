#pragma once

#include <cstdint>

namespace orrery {

/// In pixels, before a display's scaling.
struct ScreenSize {
    std::uint32_t width = 1280;
    std::uint32_t height = 720;

    friend bool operator==(ScreenSize, ScreenSize) = default;
};

inline constexpr std::uint32_t max_screen_side = 16'384;

} // namespace orrery
