#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <string_view>

namespace orrery {

/// What a sound file holds, and where. It has no samples: whoever plays it decodes them.
struct SoundClip {
    enum class Format : std::uint8_t { Wav, Ogg, Flac, Mp3 };

    static constexpr std::string_view kind = "sound";
    static constexpr std::uint32_t max_rate = 768'000;
    static constexpr std::uint32_t max_channels = 255;

    std::filesystem::path file;
    Format format = Format::Wav;
    /// Frames a second. A frame is one sample of each channel.
    std::uint32_t rate = 1;
    std::uint32_t channels = 1;
    std::uint64_t frames = 0;
    /// The bytes of the file that are sound, without the tags around them.
    std::uint64_t begin = 0, end = 0;
    /// What a decoder is to read before those.
    std::string preface{};
    /// A decoder lands in the wrong place if it jumps past this frame, and has to read its way there.
    std::uint64_t last_jump = UINT64_MAX;

    double seconds() const { return static_cast<double>(frames) / rate; }

    /// Tells the format by the content, and checks that the file is whole. It decodes nothing, and takes a fixed
    /// amount of memory.
    static std::expected<SoundClip, Diagnostic> read(const std::filesystem::path& file, Diagnostics& warnings);
};

} // namespace orrery
