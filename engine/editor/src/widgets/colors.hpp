// The editor's palette. These are ImGui's packed colours, in sRGB.
#pragma once

#include <cstdint>

namespace orrery::editor::color {

constexpr std::uint32_t rgb(std::uint32_t hex) {
    return 0xFF000000 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16;
}
/// The same colour, with an opacity from 0 to 1.
constexpr std::uint32_t faded(std::uint32_t color, float opacity) {
    return (color & 0xFFFFFF) | static_cast<std::uint32_t>(opacity * 255) << 24;
}

// Surfaces, from the lowest up
inline constexpr std::uint32_t backdrop = rgb(0x15171C), field = rgb(0x1A1D23), pane = rgb(0x24272F),
                               raised = rgb(0x30343E), hovered = rgb(0x3C414E), border = rgb(0x3A3F4B),
                               selected = rgb(0x2F4F7C);

inline constexpr std::uint32_t text = rgb(0xDDE1E8), dim = rgb(0x98A0AE), faint = rgb(0x6B7382);

inline constexpr std::uint32_t accent = rgb(0x62A5F7), good = rgb(0x7CCF8A), warning = rgb(0xEFC05A),
                               error = rgb(0xF47878), changed = rgb(0xFFA457), violet = rgb(0xB89AF5),
                               teal = rgb(0x5CCFCB);

/// X, Y, Z and W.
inline constexpr std::uint32_t axis[] = {rgb(0xF2646F), rgb(0x8AD15A), rgb(0x579DF7), dim};

} // namespace orrery::editor::color
