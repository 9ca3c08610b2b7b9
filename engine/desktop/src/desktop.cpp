#include <orrery/audio.hpp>
#include <orrery/desktop.hpp>

namespace orrery {
namespace {

Mixdown record(std::uint32_t rate, bool headless) {
    if (headless) forgo_sound_devices();
    return std::bind_front(&Recorder::mix, std::make_shared<Recorder>(rate));
}

std::uint64_t decode(const SoundClip& clip) {
    const std::expected<std::uint64_t, Diagnostic> frames = decode_clip(clip);
    if (!frames) throw Error(frames.error().message);
    return *frames;
}

} // namespace

constinit const Desktop desktop{
    .run = run_windowed,
    .screenshot = [](const App& app, std::optional<ScreenSize> size) { return encode_png(screenshot(app, size)); },
    .record = record,
    .decode = decode,
};

} // namespace orrery
