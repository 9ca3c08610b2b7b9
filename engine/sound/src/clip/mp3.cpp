#include "formats.hpp"

#include <algorithm>
#include <format>
#include <optional>

namespace orrery::clip {
namespace {

/// Programs leave padding and scraps between the tags and the sound.
constexpr std::uint64_t most_junk = 16'384;

/// The header of an MPEG audio frame.
struct Header {
    std::uint32_t bits, layer, rate, channels, samples, size;
    /// Where an encoder's notes start, if it is the frame that holds them.
    std::uint32_t notes_at;

    bool goes_with(const Header& other) const { return rate == other.rate && samples == other.samples; }
};

std::optional<Header> parse_header(std::uint32_t bits) {
    const std::uint32_t version = bits >> 19 & 3, layer = 4 - (bits >> 17 & 3);
    const std::uint32_t bitrate_code = bits >> 12 & 15, rate_code = bits >> 10 & 3, padding = bits >> 9 & 1;
    if (bits >> 21 != 0x7FF || version == 1 || layer < 2 || layer > 3 || bitrate_code % 15 == 0 || rate_code == 3)
        return {};

    static constexpr std::uint32_t rates[] = {44'100, 48'000, 32'000};
    static constexpr std::uint32_t kilobits[][15] = {
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};
    const bool mpeg1 = version == 3, mono = (bits >> 6 & 3) == 3;
    const std::uint32_t rate = rates[rate_code] / (mpeg1 ? 1 : version == 2 ? 2 : 4);
    const std::uint32_t samples = layer == 3 && !mpeg1 ? 576 : 1152;
    return Header{.bits = bits,
                  .layer = layer,
                  .rate = rate,
                  .channels = mono ? 1U : 2U,
                  .samples = samples,
                  .size = samples * 125 * kilobits[mpeg1 ? layer - 2 : 2][bitrate_code] / rate + padding,
                  .notes_at = mpeg1 ? (mono ? 21U : 36U) : (mono ? 13U : 21U)};
}

std::optional<Header> header_at(Bytes& bytes, std::uint64_t at) {
    return parse_header(static_cast<std::uint32_t>(big_endian(bytes.peek(at, 4))));
}

/// Other bytes can look like a header, but hardly like three in a row.
std::optional<std::uint64_t> find_frames(Bytes& bytes, std::uint64_t from, std::uint64_t end) {
    for (std::uint64_t at = from; at < std::min(end, from + most_junk); ++at) {
        const std::optional<Header> first = header_at(bytes, at);
        if (!first) continue;
        std::uint64_t next = at + first->size;
        int count = 1;
        for (; count < 3 && next + 4 <= end; ++count) {
            const std::optional<Header> header = header_at(bytes, next);
            if (!header || !header->goes_with(*first)) break;
            next += header->size;
        }
        if (count == 3 || (at == from && next + 4 > end)) return at;
    }
    return {};
}

/// What an encoder may say in a first frame that holds no sound.
struct Notes {
    std::uint64_t frames = 0;
    /// The samples that it added at the start and at the end, in 12 bits each. A decoder takes them off.
    std::uint64_t added = 0;
};

std::optional<Notes> read_notes(std::string_view rest) {
    const auto take = [&rest](std::size_t count) {
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        return taken;
    };
    if (const std::string_view name = take(4); name != "Xing" && name != "Info") return {};
    const std::uint64_t flags = big_endian(take(4));
    Notes notes{.frames = big_endian(take(flags & 1 ? 4 : 0))};
    take((flags & 2 ? 4 : 0) + (flags & 4 ? 100 : 0) + (flags & 8 ? 4 : 0));
    if (rest.size() < 24 || rest[0] == 0) return notes;
    notes.added = big_endian(rest.substr(21, 3));
    return notes;
}

/// Without notes, or with wrong ones, the decoder guesses the length from the first frame's bitrate and stops there.
std::string notes_frame(std::uint32_t header_bits, const Notes& notes) {
    // The highest bitrate, so that the notes fit, and no checksum.
    header_bits = (header_bits & ~0xF000U) | 0x1'E000U;
    const Header header = *parse_header(header_bits);
    std::string frame(header.size, '\0');
    const auto put = [&frame](std::size_t at, std::uint64_t number, std::size_t size) {
        for (; size-- > 0; number >>= 8) frame[at + size] = static_cast<char>(number);
    };
    put(0, header_bits, 4);
    frame.replace(header.notes_at, 4, "Xing");
    put(header.notes_at + 4, 1, 4); // of the optional fields, only the frames
    put(header.notes_at + 8, notes.frames, 4);
    frame.replace(header.notes_at + 12, 9, "LAME3.100");
    put(header.notes_at + 33, notes.added, 3);
    return frame;
}

} // namespace

bool read_mp3(Bytes& bytes, SoundClip& clip) {
    const std::optional<std::uint64_t> begin = find_frames(bytes, clip.begin, clip.end);
    if (!begin) return false;
    const Header first = *header_at(bytes, *begin);
    clip.format = SoundClip::Format::Mp3;
    clip.begin = *begin;
    set_format(clip, clip.begin, first.rate, first.channels);
    const std::optional<Notes> notes =
        read_notes(bytes.peek(clip.begin + first.notes_at, first.size - std::min(first.size, first.notes_at)));

    std::uint64_t at = clip.begin, count = 0;
    while (at < clip.end) {
        const std::optional<Header> header = header_at(bytes, at);
        if (!header || !header->goes_with(first)) break;
        at += header->size;
        ++count;
    }
    if (at > clip.end || (at < clip.end && clip.end - at < 4 && bytes.peek(at, 1) == "\xFF"))
        throw Fault{clip.end, "the file is cut off in an MP3 frame"};
    if (find_frames(bytes, skip_tags(bytes, at), clip.end))
        throw Fault{at, "the file is damaged, or is several in one: expected an MP3 frame"};
    if (notes && --count < notes->frames)
        throw Fault{at, std::format("the file is cut off: it has {} of its {} MP3 frames", count, notes->frames)};

    clip.end = at;
    const std::uint64_t added = notes ? notes->added : 0, samples = count * first.samples;
    clip.frames = samples;
    if (first.layer != 3) return true;
    // A decoder's output lags, so it takes at least that much off the end.
    constexpr std::uint64_t lag = 529;
    clip.frames -= std::min(samples, (added >> 12) + std::max(added & 0xFFF, lag));
    if (notes) clip.begin += first.size;
    clip.preface = notes_frame(first.bits, {count, added});
    return true;
}

} // namespace orrery::clip
