#include "mutation/extremes.hpp"

#include <cfloat>
#include <cmath>

namespace orrery::fuzz {

std::int64_t extreme_integer(Dice& dice) {
    constexpr int powers[] = {4, 7, 8, 14, 15, 16, 24, 27, 28, 29, 30, 31, 31, 32, 32, 53, 63};
    if (dice.one_in(2)) return static_cast<std::int64_t>(dice.below(8)) - 1;
    const std::uint64_t power = std::uint64_t{1} << dice.pick(powers);
    const std::uint64_t near = power + dice.below(3) - 1;
    return static_cast<std::int64_t>(dice.one_in(4) ? 0 - near : near);
}

double extreme_real(Dice& dice) {
    constexpr double sizes[] = {0,   5e-324, 1.5e-45, 1e-38, 1e-20, 1e-9, 1e-6, 1e-3, 0.5,  1,    1.5,     90,
                                1e3, 1e5,    1e7,     1e9,   1e12,  1e15, 1e19, 1e30, 1e38, 3e38, FLT_MAX, DBL_MAX};
    const double size = dice.pick(sizes);
    return dice.one_in(3) ? -size : size;
}

double any_real(Dice& dice) {
    constexpr float beyond[] = {NAN, NAN, INFINITY, -INFINITY};
    return dice.one_in(4) ? double{dice.pick(beyond)} : extreme_real(dice);
}

std::string awkward_text(Dice& dice) {
    using namespace std::string_view_literals;
    constexpr std::string_view texts[] = {"",   " ",  "a\0b"sv, "\x1B[2J", "{}{",    "%s%n",   "\r\n", ".",
                                          "..", "/",  "\\",     "a..b",    "#",      "#12345", "NaN",  "-1",
                                          "0.", "\"", "é€😀",   "\xFF",    "\u202E", "assets", "a#b",  "1e999"};
    return dice.one_in(20) ? std::string(5000, 'a') : std::string(dice.pick(texts));
}

} // namespace orrery::fuzz
