#include "crc.hpp"
#include "formats.hpp"

#include <algorithm>

namespace orrery::clip {
namespace {

constexpr std::size_t header_size = 27;
// Checking all of a long piece would hold up its first frame. The decoder checks the rest as it gets there.
constexpr std::uint64_t bytes_to_check = 1 << 20;

struct Page {
    std::string_view all, body;

    bool is_last() const { return all[5] & 4; }
    /// The frames up to its end, or negative if no packet ends in it.
    std::int64_t granule() const { return static_cast<std::int64_t>(little_endian(all.substr(6, 8))); }
    std::uint64_t stream() const { return little_endian(all.substr(14, 4)); }
    std::uint64_t number() const { return little_endian(all.substr(18, 4)); }

    bool checksum_holds() const {
        constexpr auto add = crc<std::uint32_t, 0x04C1'1DB7>;
        const std::uint32_t head = add(std::string(4, '\0'), add(all.substr(0, 22), 0));
        return add(all.substr(26), head) == little_endian(all.substr(22, 4));
    }
};

Page read_page(Bytes& bytes, std::uint64_t at) {
    constexpr std::string_view what = "its Ogg stream";
    const std::string_view header = bytes.need(at, header_size, what);
    if (!header.starts_with("OggS")) throw Fault{at, "the file is damaged: expected an Ogg page"};
    const std::size_t head = header_size + static_cast<std::uint8_t>(header.back());
    std::size_t size = head;
    for (const char segment : bytes.need(at, head, what).substr(header_size))
        size += static_cast<std::uint8_t>(segment);
    const std::string_view all = bytes.need(at, size, what);
    const Page page{all, all.substr(head)};
    if ((at < bytes_to_check || page.is_last()) && !page.checksum_holds())
        throw Fault{at, "the file is damaged: an Ogg page does not match its checksum"};
    return page;
}

/// How a granule position becomes a number of frames.
struct Scale {
    std::int64_t skipped = 0;
    std::int64_t per_frame = 1;
};

Scale read_codec(std::string_view packet, SoundClip& clip) {
    const auto field = [&](std::size_t place, std::size_t size) { return little_endian(packet.substr(place, size)); };
    if (packet.size() >= 30 && packet.starts_with("\1vorbis")) {
        set_format(clip, clip.begin, field(12, 4), field(11, 1));
        return {};
    }
    if (packet.size() < 19 || !packet.starts_with("OpusHead"))
        throw Fault{clip.begin, "expected Vorbis or Opus in the Ogg file"};
    // Opus counts at 48 kHz, and is decoded at the lowest of its rates that keeps all of the original.
    constexpr std::uint64_t rates[] = {8'000, 12'000, 16'000, 24'000, 48'000};
    const std::uint64_t rate = *std::ranges::lower_bound(rates, std::min<std::uint64_t>(field(12, 4), 48'000));
    set_format(clip, clip.begin, rate, field(9, 1));
    return {static_cast<std::int64_t>(field(10, 2)), static_cast<std::int64_t>(48'000 / rate)};
}

} // namespace

// Of streams that follow one another, only the first is played.
void read_ogg(Bytes& bytes, SoundClip& clip) {
    clip.format = SoundClip::Format::Ogg;
    const Page first = read_page(bytes, clip.begin);
    const std::uint64_t stream = first.stream();
    std::uint64_t number = first.number();
    const Scale scale = read_codec(first.body, clip);

    std::int64_t granule = 0;
    for (std::uint64_t at = clip.begin;;) {
        const Page page = read_page(bytes, at);
        const bool ours = page.stream() == stream;
        if (ours && page.number() != number++) throw Fault{at, "the file is damaged: an Ogg page is missing"};
        const std::int64_t before = granule;
        if (ours) granule = std::max(granule, page.granule());
        at += page.all.size();
        if (!ours || !page.is_last()) continue;
        clip.end = at;
        clip.frames = std::max<std::int64_t>(granule - scale.skipped, 0) / scale.per_frame;
        // Places are worked out from a page's end, and the last page's end is trimmed. The margin is a whole packet.
        clip.last_jump = std::max<std::int64_t>(before - scale.skipped - 8192, 0) / scale.per_frame;
        return;
    }
}

} // namespace orrery::clip
