#include "showing.hpp"
#include "system_times.hpp"

#include <orrery/app/input.hpp>
#include <orrery/view.hpp>

#include <algorithm>
#include <chrono>
#include <format>

namespace orrery {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t systems_shown = 5;
/// Figures are averaged over this long, so that they can be read.
constexpr std::chrono::milliseconds period(500);

/// A resource that is neither dumped nor hashed: the wall clock reaches only the packet's text.
struct Overlay {
    view::SystemTimes times;
    std::optional<Clock::time_point> since; ///< empty while nothing is timed
    std::uint32_t frames = 0;
    bool has_full_period = false;
    std::string pace;
    std::string costs;
};

std::string costliest(const view::SystemTimes& times, std::uint32_t frames) {
    std::vector<std::pair<std::int64_t, std::string_view>> ranked;
    for (const auto& [name, total] : times.totals())
        if (total > 0) ranked.emplace_back(total, name);
    std::ranges::sort(ranked, std::greater());
    ranked.resize(std::min(ranked.size(), systems_shown));

    std::string text;
    for (const auto& [total, name] : ranked)
        text += std::format("\n{:7.3f} ms  {}", static_cast<double>(total) / 1e6 / frames, name);
    return text;
}

void measure(Overlay& overlay) {
    const Clock::time_point now = Clock::now();
    if (!overlay.since) {
        overlay.since = now;
        return;
    }
    ++overlay.frames;
    const bool full = now - *overlay.since >= period;
    if (overlay.has_full_period && !full) return;

    const double seconds = std::chrono::duration<double>(now - *overlay.since).count() / overlay.frames;
    overlay.pace = std::format("{:.0f} fps  {:.2f} ms", 1 / std::max(seconds, 1e-9), seconds * 1e3);
    overlay.costs = costliest(overlay.times, overlay.frames);
    if (!full) return;
    overlay.times.reset();
    overlay.since = now;
    overlay.frames = 0;
    overlay.has_full_period = true;
}

// It takes the whole world because it sets the tracer.
void show_overlay(World& world) {
    Debug& debug = world.resource<Debug>();
    if (world.resource<Input>().pressed(Key::F3)) debug.enabled = !debug.enabled;
    const bool again = world.resource<view::Showing>().again;
    if (!debug.enabled && !again) debug.free_camera = false;

    Overlay& overlay = world.resource<Overlay>();
    // Not before the first frame, by when a program has set any tracer of its own.
    const bool timed = debug.enabled && world.time().frame != 0;
    overlay.times.set_running(world, timed);
    if (timed) {
        if (!again) measure(overlay);
    } else {
        overlay.since.reset();
        overlay.frames = 0;
        overlay.has_full_period = false;
    }
    if (!debug.enabled) return;

    const bool measured = overlay.frames != 0 || overlay.has_full_period;
    world.resource<FramePacket>().texts.push_back(
        {.text = std::format("{}\n{} {}{}{}", measured ? std::string_view(overlay.pace) : "- fps  - ms", world.size(),
                             world.size() == 1 ? "entity" : "entities", debug.free_camera ? "  (free camera)" : "",
                             measured ? std::string_view(overlay.costs) : ""),
         .position = {8, 8},
         .size = 14,
         .backdrop = {0, 0, 0, 0.7F}});
}

} // namespace

void debug_overlay_system(App& app) {
    app.import(input).import(view_core);
    app.world().emplace_resource<Overlay>();
    show_on_load(app, app.system<show_overlay>("DebugOverlay").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
