// Putting other people's text into messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace orrery::reflect {

/// The number of bytes of the UTF-8 character that `text` starts with; 0 if there is no valid one.
std::size_t utf8_length(std::string_view text);

/// Whether all of it is valid UTF-8.
bool is_utf8(std::string_view text);

/// The text on one line and harmless to a terminal: control characters and stray bytes become escapes.
std::string printable(std::string_view text);

/// The same in double quotes, cut short after some 80 bytes.
std::string quote(std::string_view text);

/// The shortest decimal that reads back as the same number, in any locale.
std::string number_text(double number);

/// The known name that takes the fewest edits to reach, ignoring case; empty if none resembles it.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

/// ` (did you mean "velocity"?)`, or nothing.
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

} // namespace orrery::reflect
