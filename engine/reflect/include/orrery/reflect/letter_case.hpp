// The case of ASCII letters, whatever the locale.
#pragma once

#include <algorithm>
#include <string_view>

namespace orrery::reflect {

constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

inline bool same_in_any_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

} // namespace orrery::reflect
