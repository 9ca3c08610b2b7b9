#include <orrery/assets/base64.hpp>
#include <orrery/reflect/text.hpp>

#include <array>
#include <cstdint>
#include <format>

namespace orrery {

std::expected<std::string, Base64Error> decode_base64(std::string_view text) {
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (int i = 0; i < 64; ++i) table[alphabet[i]] = i;
        return table;
    }();
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int held = 0;
    bool padded = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const int digit = digits[static_cast<std::uint8_t>(text[i])];
        if (digit < 0 && std::string_view("= \t\r\n").contains(text[i])) {
            padded |= text[i] == '=';
            continue;
        }
        if (digit < 0 || padded)
            return std::unexpected(
                Base64Error{std::format("expected {}base64, found {}", padded ? "the end of the " : "",
                                        reflect::quote(text.substr(i, 8))),
                            i});
        bits = bits << 6 | digit;
        held += 6;
        if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    if (held == 6) return std::unexpected(Base64Error{"the base64 is cut off"});
    return bytes;
}

} // namespace orrery
