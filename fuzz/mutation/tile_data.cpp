#include "mutation/tile_data.hpp"

#include "mutation/extremes.hpp"
#include "mutation/xml_tree.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace orrery::fuzz {
namespace {

std::string compressed(std::string plain, std::string_view compression) {
    if (compression.empty()) return plain;
    std::string packed(plain.size() + 256, '\0');
    if (compression == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
        return packed;
    }
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(plain.data()),
                    .avail_in = static_cast<uInt>(plain.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    unsigned bits = 0, held = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<std::uint8_t>(byte);
        for (held += 8; held >= 6; held -= 6) text += digits[bits >> (held - 6) & 63];
    }
    if (held != 0) text += digits[bits << (6 - held) & 63];
    return text.append(-text.size() % 4, '=');
}

} // namespace

bool encode_cells_anew(reflect::Value& holder, Dice& dice) {
    if (!holder.find("encoding") || dice.one_in(3)) return false;
    std::string bytes;
    for (std::size_t left = dice.one_in(4) ? dice.below(12) : 6; left != 0; --left) {
        const std::size_t flips = dice.below(16) << 28;
        const auto tile = static_cast<std::uint32_t>(dice.one_in(30) ? extreme_integer(dice) : dice.below(8) | flips);
        bytes.append(reinterpret_cast<const char*>(&tile), sizeof tile);
    }
    if (dice.one_in(10)) bytes.resize(dice.one_in(2) ? bytes.size() + 1 : 40'000);

    constexpr std::string_view compressions[] = {"", "zlib", "gzip", "zstd"};
    const std::string_view compression = dice.pick(compressions);
    bytes = compressed(std::move(bytes), compression);
    if (dice.one_in(3)) mutate_bytes(bytes, dice);
    holder.set("encoding", "base64");
    holder.set("compression", compression);
    holder.set(holder.find("data") ? "data" : xml_text_key, base64(bytes));
    return true;
}

} // namespace orrery::fuzz
