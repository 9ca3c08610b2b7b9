#pragma once

#include <cstdint>
#include <string_view>

namespace orrery::detail {

/// The finaliser of SplitMix64: every bit of the input changes half the bits of the output.
constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58'476D'1CE4'E5B9;
    x = (x ^ (x >> 27)) * 0x94D0'49BB'1331'11EB;
    return x ^ (x >> 31);
}

inline constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

/// Folds `value` into `hash`. The order of folding matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
    return mix(mix(hash + golden_ratio) ^ value);
}

/// FNV-1a, mixed. The same on every machine and in every run.
constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100'0000'01B3;
    return mix(hash);
}

} // namespace orrery::detail
