#include "settings.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/stop_signals.hpp>
#include <orrery/app/with_services.hpp>
#include <orrery/audio.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/desktop.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/script.hpp>
#include <orrery/sound/audio_source.hpp>
#include <orrery/window.hpp>

#include <chrono>
#include <thread>

namespace orrery {
namespace {

using Clock = std::chrono::steady_clock;

// A signal may go to any thread, and so cannot be relied on to end a sleep.
constexpr double longest_sleep = 0.05;
// Presenting waits for the display, but a virtual display, or one that is switched off, may never make it wait.
constexpr std::chrono::milliseconds shortest_frame{2};
// For scripts that have been saved.
constexpr std::chrono::milliseconds between_looks{200};

class Loop {
public:
    Loop(App& app, const WindowedOptions& options)
        : app_(app),
          world_(app.world()),
          options_(options),
          window_(options.title.value_or(shown::title(world_)), options.size.value_or(shown::size(world_))),
          renderer_(renderer_options_for(window_)) {}

    std::uint64_t run(const StopSignals* signals) {
        if (!world_.query<const AudioSource>().empty()) speakers_.open();
        std::uint64_t done = 0;
        while (!world_.resource<RunControl>().take_quit() && done != options_.frames &&
               !(signals && signals->requested()) && (!options_.keep_going || options_.keep_going(done))) {
            if (last_frame_) std::this_thread::sleep_until(*last_frame_ + shortest_frame);
            take_input();
            if (window_.closed()) break;
            if (window_.minimised()) {
                last_frame_.reset();
                speakers_.play({});
                if (window_.lost()) break;
                continue;
            }
            step();
            ++done;
            if (!show()) break;
        }
        return done;
    }

private:
    void take_input() {
        const std::span<const InputEvent> events = window_.poll(window_.minimised() ? longest_sleep : 0);
        if (!world_.try_resource<Input>()) return;
        for (const InputEvent& event : events) send_input(app_, event);
    }

    void step() {
        if (options_.reload_scripts && Clock::now() >= next_look_) {
            reload_scripts(app_);
            next_look_ = Clock::now() + between_looks;
        }
        const double dt = next_dt();
        world_.progress(dt);
        if (const auto* sounds = world_.try_resource<SoundPacket>()) speakers_.play(*sounds);
        if (options_.after_frame) options_.after_frame(dt);
    }

    /// The first frame, and the first after being minimised, have no frame before them to be timed from.
    double next_dt() {
        const Clock::time_point now = Clock::now();
        const double real = last_frame_ ? std::chrono::duration<double>(now - *last_frame_).count() : 1.0 / 60;
        last_frame_ = now;
        return options_.dt.value_or(std::min(real, options_.longest_frame));
    }

    /// False if the window is gone, which is a rude way of closing it and no failure.
    bool show() {
        const Debug* const debug = world_.try_resource<Debug>();
        window_.lock_cursor(options_.may_lock_cursor && debug && debug->cursor_locked);
        window_.set_fullscreen(world_.resource<const RunControl>().fullscreen);
        const auto [width, height] = window_.framebuffer();
        try {
            renderer_.present(shown::packet(world_), {width, height}, window_.scale());
        } catch (const Error&) {
            if (!window_.lost()) throw;
            return false;
        }
        return true;
    }

    App& app_;
    World& world_;
    const WindowedOptions& options_;
    Window window_;
    Renderer renderer_;
    Speakers speakers_;
    std::optional<Clock::time_point> last_frame_;
    Clock::time_point next_look_;
};

} // namespace

RendererOptions renderer_options_for(const Window& window) {
    add_software_driver(); // or the window would find no driver on a machine without a GPU
    RendererOptions options = shown::renderer_options();
    options.surface = {window.vulkan_extensions(),
                       [&window](void* instance) { return window.create_vulkan_surface(instance); }};
    return options;
}

std::uint64_t run_windowed(App& app, const WindowedOptions& options) {
    if (!(options.longest_frame > 0))
        throw Error("the longest frame must be above 0 seconds, not " + reflect::number_text(options.longest_frame));
    shown::packet(app.world());
    std::optional<StopSignals> signals;
    if (options.stop_on_signal) signals.emplace();
    std::optional<Loop> loop;
    try {
        loop.emplace(app, options);
    } catch (const Error& error) {
        throw NoWindow(error.what());
    }
    std::uint64_t done = 0;
    with_services(app, [&] { done = loop->run(signals ? &*signals : nullptr); });
    return done;
}

} // namespace orrery
