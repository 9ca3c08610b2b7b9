#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace orrery::clip {

/// The checksum that Ogg and FLAC use, each with its own width and polynomial: highest bit first, and from 0.
template <class T, T polynomial>
T crc(std::string_view bytes, T sum = 0) {
    constexpr int top_byte = 8 * (sizeof(T) - 1);
    static constexpr std::array<T, 256> table = [] {
        std::array<T, 256> sums{};
        for (unsigned byte = 0; byte < 256; ++byte) {
            auto value = static_cast<T>(byte << top_byte);
            for (int bit = 0; bit < 8; ++bit)
                value = static_cast<T>(value >> (top_byte + 7) ? value << 1 ^ polynomial : value << 1);
            sums[byte] = value;
        }
        return sums;
    }();
    for (const char byte : bytes)
        sum = static_cast<T>(sum << 8 ^ table[sum >> top_byte ^ static_cast<std::uint8_t>(byte)]);
    return sum;
}

} // namespace orrery::clip
