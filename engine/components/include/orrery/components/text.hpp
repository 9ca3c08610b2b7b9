#pragma once

#include <orrery/components/color.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery {

/// Which point of each line is at the origin.
enum class TextAlign : std::uint8_t { Left, Center, Right };
/// Which part of the block of lines is at the origin.
enum class VerticalAlign : std::uint8_t { Top, Middle, Bottom };

/// A rim around a text's glyphs, under all of them.
struct TextOutline {
    float width = 0;
    Color color{0, 0, 0, 1};

    static void describe(reflect::Describe<TextOutline>& type);
};

inline constexpr float max_font_size = 65'536;

/// Draws UTF-8 text in the XY plane.
struct Text {
    std::string text;
    std::string font_id;
    float font_size = 16;
    Color color;
    int z_order = 0;
    TextAlign align = TextAlign::Left;
    VerticalAlign vertical_align = VerticalAlign::Top;
    float wrap_width = 0;
    bool rich = false;
    bool bold = false;
    TextOutline outline;
    bool y_sort = false;
    bool visible = true;

    static void describe(reflect::Describe<Text>& type);
};

/// What shows as `text` within rich text, whatever brackets it has. Use it for all that a player typed.
std::string escape_markup(std::string_view text);

} // namespace orrery
