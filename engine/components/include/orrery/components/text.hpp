#pragma once

#include <orrery/components/color.hpp>

#include <cstdint>
#include <string>

namespace orrery {

enum class TextAlign : std::uint8_t { Left, Center, Right };

struct TextOutline {
    float width = 0;
    Color color{0, 0, 0, 1};
};

/// Draws text in the XY plane.
struct Text {
    std::string text;
    std::string font_id;
    float font_size = 16;
    Color color;
    int z_order = 0;
    TextAlign align = TextAlign::Left;
    float wrap_width = 0;
    bool rich = false;
    TextOutline outline;
};

} // namespace orrery
