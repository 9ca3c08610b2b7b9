// What a program asks of this module. Including it links nothing, so a server can leave the module out.
#pragma once

#include <orrery/app/windowed.hpp>

#include <span>

namespace orrery {

class App;
class SoundPacket;
struct SoundClip;

/// See Recorder::mix.
using Mixdown = std::function<void(const SoundPacket& packet, std::span<std::int16_t> samples)>;

/// A window, pictures and sound, as a value that a program can be given. `orrery::desktop` is the one to give.
struct Desktop {
    /// See run_windowed.
    std::uint64_t (*run)(App& app, const WindowedOptions& options);
    /// See screenshot. This gives the bytes of a PNG file.
    std::string (*screenshot)(const App& app, std::optional<ScreenSize> size);
    /// Makes a Recorder. With `headless`, the process gives up its sound devices.
    Mixdown (*record)(std::uint32_t rate, bool headless) = nullptr;
    /// See decode_clip. This throws Error, with a message that leaves out the file.
    std::uint64_t (*decode)(const SoundClip& clip) = nullptr;
};

} // namespace orrery
