#include "formats.hpp"

#include <algorithm>
#include <format>

namespace orrery::clip {
namespace {

enum Encoding : std::uint16_t {
    Pcm = 1,
    MicrosoftAdpcm = 2,
    Float = 3,
    ALaw = 6,
    MuLaw = 7,
    ImaAdpcm = 0x11,
    Gsm = 0x31,
    Extensible = 0xFFFE,
};

using Number = std::uint64_t (*)(std::string_view);

/// The least that can be decoded.
struct Block {
    std::uint64_t bytes = 0;
    std::uint64_t frames = 1;
};

Block read_format(std::string_view chunk, std::uint64_t at, Number number, SoundClip& clip) {
    if (chunk.size() < 16) throw Fault{at, "the WAV's format chunk is too short"};
    const auto field = [&](std::size_t place, std::size_t size) {
        return place + size <= chunk.size() ? number(chunk.substr(place, size)) : 0;
    };
    set_format(clip, at, field(4, 4), field(2, 2));
    const std::uint64_t encoding = field(0, 2) == Extensible ? field(24, 4) : field(0, 2), bits = field(14, 2);
    const Block plain{(bits + 7) / 8 * clip.channels}, packed{field(12, 2), field(18, 2)};
    switch (encoding) {
    case Pcm:
        if (bits >= 1 && bits <= 32) return plain;
        break;
    case Float:
        if (bits == 32 || bits == 64) return plain;
        break;
    case ALaw:
    case MuLaw: return {clip.channels};
    case MicrosoftAdpcm:
    case ImaAdpcm:
    case Gsm:
        if (packed.bytes != 0 && packed.frames != 0 && packed.frames <= 5 * packed.bytes) return packed;
        throw Fault{at, "the WAV's blocks have an impossible size"};
    default: throw Fault{at, std::format("the WAV's encoding {:#x} is not supported; save it as PCM", encoding)};
    }
    throw Fault{at, std::format("the WAV's samples cannot have {} bits", bits)};
}

} // namespace

void read_wav(Bytes& bytes, SoundClip& clip) {
    const std::string_view header = bytes.need(clip.begin, 12, "the WAV's header");
    if (!header.ends_with("WAVE")) throw Fault{clip.begin + 8, "expected a WAV, found another kind of RIFF file"};
    const Number number = header.starts_with("RIFX") ? big_endian : little_endian;
    clip.format = SoundClip::Format::Wav;
    clip.end = bytes.size(); // samples may look like a tag

    Block block;
    for (std::uint64_t at = clip.begin + 12;;) {
        const std::string chunk(bytes.need(at, 8, "the WAV's header, before any samples"));
        if (!std::ranges::all_of(chunk.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; }))
            throw Fault{at, "the file is damaged: expected the name of a WAV chunk"};
        std::uint64_t size = number(chunk.substr(4));
        at += 8;
        if (chunk.starts_with("fmt "))
            block = read_format(bytes.need(at, std::min<std::size_t>(size, 40), "the WAV's format"), at, number, clip);
        if (!chunk.starts_with("data")) {
            at += size + size % 2;
            continue;
        }
        if (block.bytes == 0) throw Fault{at - 8, "the WAV's samples come before their format"};
        const std::uint64_t present = clip.end - at;
        if (const std::string_view sizes = bytes.peek(clip.begin + 12, 24);
            sizes.size() == 24 && sizes.starts_with("ds64"))
            size = little_endian(sizes.substr(16));
        else if (size >= 0x7FFF'0000) // a program that writes to a pipe cannot know the size, and gives a huge one
            size = present;
        if (size > present)
            throw Fault{clip.end,
                        std::format("the file is cut off: it has {} of its {} bytes of samples", present, size)};
        clip.frames = size / block.bytes * block.frames;
        return;
    }
}

} // namespace orrery::clip
