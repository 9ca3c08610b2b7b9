#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace orrery {

class App;

struct HeadlessOptions {
    /// With none, it runs until `keep_going` says otherwise.
    std::optional<std::uint64_t> frames{};
    double dt = 1.0 / 60;
    /// Asked before each frame, with the number run so far.
    std::function<bool(std::uint64_t done)> keep_going{};
    /// Called after each frame, with its length.
    std::function<void(double dt)> after_frame{};
};

/// Runs frames as fast as it can, and returns how many. It starts the services and stops them again, also when an
/// exception passes through; if they were running already, it leaves them so.
std::uint64_t run_headless(App& app, const HeadlessOptions& options);

} // namespace orrery
