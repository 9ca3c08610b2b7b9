#pragma once

#include <orrery/reflect/text.hpp>

#include <cstdint>

namespace orrery::render {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Takes one character off the front. Bytes that are not UTF-8 give U+FFFD, and never swallow a character after them.
inline char32_t take_character(std::string_view& text) {
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(text[i]); };
    std::size_t length = reflect::utf8_length(text);
    char32_t character = replacement_character;
    if (length == 0) {
        for (length = 1; length < text.size() && byte(length) >> 6 == 0b10;) ++length;
    } else {
        character = length == 1 ? byte(0) : byte(0) & (0x7F >> length);
        for (std::size_t i = 1; i < length; ++i) character = character << 6 | (byte(i) & 0x3F);
    }
    text.remove_prefix(length);
    return character;
}

} // namespace orrery::render
