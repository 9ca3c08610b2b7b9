#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace orrery::render {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Takes one character off the front. Bytes that are not UTF-8 give U+FFFD, and never swallow what follows them.
inline char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement_character;
    char32_t character = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) return replacement_character;
        character = character << 6 | (text.front() & 0x3F);
        text.remove_prefix(1);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character < least[length - 2] || character > 0x10FFFF || surrogate ? replacement_character : character;
}

} // namespace orrery::render
