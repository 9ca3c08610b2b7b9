#pragma once

#include <orrery/app/screen_size.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

class App;

/// What decides a run besides the game and its input, and is set before the game is loaded.
struct RunSetup {
    /// With none of either, the App keeps its own.
    std::optional<std::uint64_t> seed{};
    std::optional<ScreenSize> screen_size{};
    /// Whether to turn Debug::enabled on.
    bool debug = false;
    /// The systems to switch off.
    std::vector<std::string> disabled{};

    /// As the App is now.
    static RunSetup of(App& app);
    /// It passes over a system or a debug view that the App lacks. Throws Error for a size out of range.
    void apply(App& app) const;
};

} // namespace orrery
