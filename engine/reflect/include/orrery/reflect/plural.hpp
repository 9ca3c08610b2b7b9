#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery::reflect {

/// `1 frame`, `2 frames`. `many` is for a noun whose plural is not made with an s.
inline std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {}) {
    std::string text = std::to_string(count) + ' ';
    if (count == 1) return text.append(one);
    return many.empty() ? text.append(one) + 's' : text.append(many);
}

} // namespace orrery::reflect
