#include "crc.hpp"
#include "formats.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <optional>

namespace orrery::clip {
namespace {

/// If `rest` starts with the header of a FLAC frame, the number of the clip's frames up to that one's end.
std::optional<std::uint64_t> end_of_frame(std::string_view rest, std::uint64_t block_size) {
    const auto byte = [&](std::size_t i) -> std::uint8_t { return i < rest.size() ? rest[i] : 0; };
    if (byte(0) != 0xFF || (byte(1) & 0xFE) != 0xF8) return {};
    const unsigned size_code = byte(2) >> 4, rate_code = byte(2) & 15;
    // Its number is coded as UTF-8 is.
    const int ones = std::countl_one(byte(4));
    if (size_code == 0 || ones == 1 || ones == 8) return {};
    std::uint64_t number = byte(4) & 0x7F >> ones;
    std::size_t at = 5;
    for (int i = 1; i < ones; ++i) number = number << 6 | (byte(at++) & 0x3F);

    std::uint64_t size = size_code == 1 ? 192 : size_code < 6 ? 144U << size_code : 1U << size_code;
    if (size_code == 6 || size_code == 7) {
        size = byte(at++);
        if (size_code == 7) size = size << 8 | byte(at++);
        ++size;
    }
    at += rate_code == 12 ? 1 : rate_code == 13 || rate_code == 14 ? 2 : 0;
    if (at >= rest.size() || crc<std::uint8_t, 0x07>(rest.substr(0, at + 1)) != 0) return {};
    const bool counts_samples = byte(1) & 1;
    return (counts_samples ? number : number * block_size) + size;
}

/// Frames do not give their length, so the last is found from behind: it is the one whose checksum ends the file.
std::optional<std::uint64_t> count_frames(std::string_view tail, std::uint64_t block_size) {
    if (tail.empty()) return 0;
    int tries = 16; // samples seldom look like a header
    for (std::size_t at = tail.size(); at-- > 0 && tries > 0;) {
        const std::optional<std::uint64_t> end = end_of_frame(tail.substr(at), block_size);
        if (!end) continue;
        if (crc<std::uint16_t, 0x8005>(tail.substr(at)) == 0) return end;
        --tries;
    }
    return {};
}

} // namespace

void read_flac(Bytes& bytes, SoundClip& clip) {
    constexpr std::string_view what = "the FLAC's header";
    clip.format = SoundClip::Format::Flac;
    std::uint64_t at = clip.begin + 4;
    const std::string_view info = bytes.need(at, 38, what);
    if ((big_endian(info.substr(0, 4)) & 0x7FFF'FFFF) != 34)
        throw Fault{at, "the file is damaged: expected the FLAC's stream info"};
    const std::uint64_t block_size = big_endian(info.substr(6, 2)), packed = big_endian(info.substr(14, 8));
    set_format(clip, at, packed >> 44, (packed >> 41 & 7) + 1);
    const std::uint64_t claimed = packed & 0xF'FFFF'FFFF; // 0 if its writer did not know

    for (bool last = false; !last;) {
        const std::uint64_t header = big_endian(bytes.need(at, 4, what));
        last = header >> 31;
        at += 4 + (header & 0xFF'FFFF);
    }
    if (at > clip.end) throw Fault{clip.end, std::format("the file is cut off in {}", what)};

    const std::uint64_t tail = std::min(clip.end - at, block_size * clip.channels * 5 + 1024);
    const std::optional<std::uint64_t> frames = count_frames(bytes.peek(clip.end - tail, tail), block_size);
    if (!frames) throw Fault{clip.end, "the file is cut off, or its last FLAC frame is damaged"};
    if (*frames < claimed)
        throw Fault{clip.end, std::format("the file is cut off: it has {} of its {} frames", *frames, claimed)};
    clip.frames = claimed != 0 ? claimed : *frames;
}

} // namespace orrery::clip
