#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace orrery::reflect {

/// The number that all of `text` spells in decimal, whatever the locale. Empty if there is none, or it does not fit.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace orrery::reflect
