#include "run/audio_out.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/app/log.hpp>
#include <orrery/sound/sound_packet.hpp>

#include <array>
#include <bit>
#include <cmath>

namespace orrery::cli {
namespace {

static_assert(std::endian::native == std::endian::little, "The samples are written as they lie in memory");

constexpr std::uint32_t rate = 48'000, frame_bytes = 4, header_bytes = 44;
constexpr std::uint64_t max_frames = (UINT32_MAX - header_bytes) / frame_bytes;
constexpr const char* limit = "the limit of a WAV file, which is 4 GiB or 6.2 hours";

/// Anything past the limit counts as one more than it.
std::uint64_t frames_in(double seconds) {
    return std::llround(std::min(seconds * rate, max_frames + 1.0));
}

/// None if it depends on how the run goes.
std::optional<std::uint64_t> planned_frames(const RunOptions& options) {
    if (!options.frames || (!options.dt && !options.real_time && !options.headless)) return {};
    const double dt = options.dt.value_or(options.real_time ? 1 / options.rate : HeadlessOptions().dt);
    return frames_in(static_cast<double>(*options.frames) * dt);
}

std::string header(std::uint64_t frames) {
    std::string bytes;
    const auto add = [&bytes](std::uint64_t number, int size) {
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
    };
    bytes += "RIFF";
    add(header_bytes - 8 + frames * frame_bytes, 4);
    bytes += "WAVEfmt ";
    add(16, 4); // the size of what follows
    add(1, 2);  // PCM
    add(2, 2);  // channels
    add(rate, 4);
    add(std::uint64_t{rate} * frame_bytes, 4);
    add(frame_bytes, 2);
    add(16, 2); // bits
    bytes += "data";
    add(frames * frame_bytes, 4);
    return bytes;
}

} // namespace

void AudioOut::check_length(const RunOptions& options) {
    if (planned_frames(options).value_or(0) > max_frames)
        throw UsageError(std::string("--audio-out: the run is longer than ") + limit);
}

AudioOut::AudioOut(const Desktop& desktop, const RunOptions& options, const Console& console)
    : mix_(desktop.record(rate, options.headless || options.real_time)), console_(console) {
    if (options.audio_out != "-") {
        std::expected<FileWriter, Diagnostic> opened = FileWriter::open(options.audio_out);
        if (!opened) throw Error(opened.error().placed_message());
        file_.emplace(std::move(*opened));
    }
    // A pipe's header cannot be mended afterwards, so it gets the best guess.
    write(header(planned_frames(options).value_or(max_frames)));
}

std::uint64_t AudioOut::frames_after(double dt) {
    if (dt != dt_) before_ += static_cast<double>(std::exchange(count_, 0)) * std::exchange(dt_, dt);
    return frames_in(before_ + static_cast<double>(++count_) * dt_);
}

void AudioOut::record(const World& world, double dt) {
    if (full_ || failed_) return;
    const std::uint64_t due = frames_after(dt);
    full_ = due > max_frames;
    if (full_) return log::error("--audio-out: the recording ends before frame {}, at {}", world.time().frame, limit);

    static const SoundPacket silence;
    const SoundPacket* const packet = world.try_resource<SoundPacket>();
    std::array<std::int16_t, 8192> room;
    do {
        const std::uint64_t frames = std::min(due - written_, room.size() / 2);
        mix_(packet ? *packet : silence, std::span(room).first(2 * frames));
        write({reinterpret_cast<const char*>(room.data()), frames * frame_bytes});
        written_ += frames;
    } while (written_ < due && !failed_);
}

void AudioOut::write(std::string_view bytes) {
    if (!file_) {
        failed_ = !(console_.out << bytes); // the program reports that as it ends
    } else if (const auto written = file_->write(bytes); !written) {
        written.error().log();
        failed_ = true;
    }
}

void AudioOut::finish() {
    mix_ = {}; // it may have a damaged clip to report
    if (!file_ || failed_) return;
    if (const auto done = file_->finish(header(written_)); !done) done.error().log();
}

} // namespace orrery::cli
