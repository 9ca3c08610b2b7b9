#include "formats.hpp"

#include <orrery/scene/files.hpp>

#include <cerrno>
#include <format>

namespace orrery {
namespace clip {
namespace {

constexpr std::size_t id3v1_size = 128;

/// The place before an ID3 tag at the end of the file, and an APE tag before that.
std::uint64_t end_before_tags(Bytes& bytes, std::uint64_t begin) {
    std::uint64_t end = bytes.size();
    if (end - begin >= id3v1_size && bytes.peek(end - id3v1_size, 3) == "TAG") end -= id3v1_size;
    if (end - begin < 32) return end;
    const std::string_view footer = bytes.peek(end - 32, 32);
    if (!footer.starts_with("APETAGEX")) return end;
    const std::uint64_t size = little_endian(footer.substr(12, 4)) + (footer[23] & 0x80 ? 32 : 0);
    return size <= end - begin ? end - size : end;
}

void read_any(Bytes& bytes, SoundClip& clip) {
    if (bytes.size() == 0) throw Fault{0, "the file is empty"};
    clip.begin = skip_tags(bytes, 0);
    clip.end = end_before_tags(bytes, clip.begin);
    const std::string_view magic = bytes.peek(clip.begin, 4);
    if (magic == "RIFF" || magic == "RIFX" || magic == "RF64")
        read_wav(bytes, clip);
    else if (magic == "OggS")
        read_ogg(bytes, clip);
    else if (magic == "fLaC")
        read_flac(bytes, clip);
    else if (!read_mp3(bytes, clip))
        throw Fault{clip.begin, "expected a WAV, Ogg, FLAC or MP3 sound"};
}

} // namespace

void set_format(SoundClip& clip, std::uint64_t at, std::uint64_t rate, std::uint64_t channels) {
    if (rate < 1 || rate > SoundClip::max_rate)
        throw Fault{at,
                    std::format("expected a rate from 1 to the limit of {} Hz, found {}", SoundClip::max_rate, rate)};
    if (channels < 1 || channels > SoundClip::max_channels)
        throw Fault{at, std::format("expected from 1 to the limit of {} channels, found {}", SoundClip::max_channels,
                                    channels)};
    clip.rate = static_cast<std::uint32_t>(rate);
    clip.channels = static_cast<std::uint32_t>(channels);
}

std::uint64_t skip_tags(Bytes& bytes, std::uint64_t at) {
    while (bytes.peek(at, 3) == "ID3") {
        const std::string_view header = bytes.need(at, 10, "an ID3 tag");
        std::uint64_t size = 0;
        for (const char byte : header.substr(6)) size = size << 7 | (byte & 0x7F);
        const bool has_footer = header[5] & 0x10;
        at += size + (has_footer ? 20 : 10);
        bytes.need(at - 1, 1, "an ID3 tag");
    }
    return at;
}

} // namespace clip

std::expected<SoundClip, Diagnostic> SoundClip::read(const std::filesystem::path& file, Diagnostics&) {
    const auto failure = [&](std::string message) {
        return std::unexpected(Diagnostic{.file = file.string(), .message = std::move(message)});
    };
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(file, error);
    if (error) return failure("cannot read it: " + error.message());
    if (size > max_file_size) return failure("the file is larger than the limit of 1 GiB");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return failure("cannot read it: " + std::generic_category().message(errno));

    clip::Bytes bytes(std::move(stream), size);
    SoundClip found{.file = file};
    try {
        clip::read_any(bytes, found);
    } catch (const clip::Fault& fault) {
        return failure(std::format("byte {}: {}", fault.at, fault.message));
    }
    return found;
}

} // namespace orrery
