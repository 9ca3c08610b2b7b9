#include "audio_out.hpp"
#include "chrome_trace.hpp"
#include "commands.hpp"
#include "outputs.hpp"
#include "progress.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/stop_signals.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/scene/packages.hpp>
#include <orrery/scene/player_data.hpp>

#include <atomic>

namespace orrery::cli {
namespace {

void check_usage(const RunOptions& options, const Desktop* desktop) {
    if (!options.audio_out.empty()) {
        if (!desktop || !desktop->record)
            throw UsageError("--audio-out: this program is built without a sound library, and mixes no sound");
        AudioOut::check_length(options);
    }
    if (desktop) return;
    if (!options.screenshot.empty() || options.size)
        throw UsageError(std::string(options.screenshot.empty() ? "--size" : "--screenshot") +
                         ": this program is built without a renderer, and draws no picture");
    if (!options.headless && !options.real_time) throw UsageError("this program opens no window; add --headless");
}

/// Ahead of the game, where --disable may name one of their systems.
bool load_packages_early(App& app, const RunOptions& options, const Console& console) {
    const std::filesystem::path file = options.disabled.empty() ? "" : project_of(options.path);
    if (file.empty()) return true;
    Diagnostics reported_later;
    const LoadResult loaded = load_packages(app, read_project(file, reported_later));
    if (!loaded) print_briefly(loaded.diagnostics, console);
    return static_cast<bool>(loaded);
}

void configure(App& app, const RunOptions& options) {
    World& world = app.world();
    if (!options.input.empty()) app.import(input);
    if (options.size) app.import(input).world().resource<Input>().set_screen_size(*options.size);
    if (!options.data_folder.empty()) PlayerData::of(app).set_folder(options.data_folder);
    if (options.debug) {
        Debug* const debug = world.try_resource<Debug>();
        if (!debug) throw UsageError("--debug: this game has no debug view to turn on");
        debug->enabled = true;
    }
    if (options.threads) world.set_threads(*options.threads);
    world.set_seed(options.seed);
    for (const std::string& name : options.disabled) {
        if (const Entity system = world.find_system(name)) {
            world.disable(system);
            continue;
        }
        const std::vector<PipelineStep> steps = world.pipeline();
        std::vector<std::string_view> known;
        for (const PipelineStep& step : steps)
            if (step.kind == PipelineStep::Kind::System) known.push_back(step.system.name);
        throw UsageError("--disable: there is no system " + reflect::quote(name) + reflect::suggestion(name, known));
    }
}

/// Reads the script and the game, and reports the problems of both.
bool load(App& app, InputScript& script, const RunOptions& options, const Outputs& outputs, const Console& console) {
    Diagnostics problems;
    if (!options.input.empty()) {
        outputs.protect(options.input, "the input script");
        script = read_input_script(options.input, problems);
    }
    if (options.strict)
        for (Diagnostic& problem : problems) problem.severity = Severity::Error;
    print_briefly(problems, console, "");
    if (options.path.empty()) {
        app.finish_load();
        return !has_errors(problems);
    }
    const LoadResult loaded = load_game(app, options.path, {.strict = options.strict});
    print_briefly(loaded.diagnostics, console);
    if (!loaded || has_errors(problems)) return false;
    for (const std::filesystem::path& file : loaded.files) outputs.protect(file, "a file of the game");
    return true;
}

/// Sends the log to the terminal, around the progress line, and remembers the worst of it.
class LogCapture {
public:
    explicit LogCapture(Progress& progress)
        : previous_(log::set_sink([this, &progress](log::Level level, std::string_view line) {
              worst_ = std::max(worst_.load(), level);
              progress.print(line);
          })) {}
    LogCapture(const LogCapture&) = delete;
    ~LogCapture() { log::set_sink(std::move(previous_)); }

    log::Level worst() const { return worst_; }

private:
    std::atomic<log::Level> worst_ = log::Level::Info;
    log::Sink previous_;
};

/// The loop that the options ask for.
class Player {
public:
    Player(App& app, const Desktop* desktop, const RunOptions& options, InputScript& script, const StopSignals& signals,
           Progress& progress, AudioOut* audio_out)
        : app_(app), desktop_(desktop), options_(options), script_(script), signals_(signals), progress_(progress) {
        if (audio_out) after_frame_ = [&app, audio_out](double dt) { audio_out->record(app.world(), dt); };
    }

    /// Logs what fails. False if that was the opening of the window, so that there is no run to write about.
    bool play() {
        const bool windowed = !options_.real_time && !options_.headless;
        try {
            if (options_.real_time)
                serve();
            else
                note_end(windowed ? run_in_window() : run_fast());
        } catch (const NoWindow& error) {
            log::error("{}; to run without one, add --headless", error.what());
            return false;
        } catch (const std::exception& error) {
            log::error("frame {}: {}", app_.world().time().frame, error.what());
        }
        return true;
    }

private:
    bool prepare_frame() {
        script_.play(app_);
        return !signals_.requested();
    }

    std::uint64_t run_fast() {
        HeadlessOptions loop{.frames = options_.frames, .after_frame = after_frame_};
        if (options_.dt) loop.dt = *options_.dt;
        loop.keep_going = [this](std::uint64_t done) {
            if (progress_.wanted()) progress_.update(done, Progress::Clock::now());
            return prepare_frame();
        };
        return run_headless(app_, loop);
    }

    std::uint64_t run_in_window() {
        return desktop_->run(app_, {.size = options_.size,
                                    .frames = options_.frames,
                                    .dt = options_.dt,
                                    .keep_going = [this](std::uint64_t) { return prepare_frame(); },
                                    .after_frame = after_frame_});
    }

    // Closing the window is how a game is meant to end, so only a signal cuts a run short.
    void note_end(std::uint64_t done) const {
        if (options_.frames && done != options_.frames && signals_.requested())
            log::error("stopped after {} of {} frames", done, *options_.frames);
    }

    // A signal is how a server is meant to end, so here it is no failure even before the last of --frames.
    void serve() {
        log::info("serving at {:g} ticks a second", options_.rate);
        const TickReport report = run_realtime(app_, {.rate = options_.rate,
                                                      .frames = options_.frames,
                                                      .dt = options_.dt,
                                                      .keep_going = [this](std::uint64_t) { return prepare_frame(); },
                                                      .after_frame = after_frame_,
                                                      .status_interval = options_.status_interval});
        log::info("stopped at {}", report.text());
    }

    App& app_;
    const Desktop* desktop_;
    const RunOptions& options_;
    InputScript& script_;
    const StopSignals& signals_;
    Progress& progress_;
    std::function<void(double)> after_frame_;
};

bool write_screenshot(const App& app, const Desktop& desktop, const RunOptions& options, const Outputs& outputs) {
    try {
        return outputs.write(options.screenshot, desktop.screenshot(app, options.size));
    } catch (const Error& error) {
        log::error("--screenshot: {}", error.what());
        return false;
    }
}

} // namespace

int run(App& app, const Desktop* desktop, const RunOptions& options, const Console& console) {
    World& world = app.world();
    check_usage(options, desktop);
    const Outputs outputs(options, console);
    if (!load_packages_early(app, options, console)) return exit_failed;
    configure(app, options);
    if (!outputs.writable()) return exit_failed;

    const StopSignals signals;
    Progress progress(console, options.frames);
    // From before the load, as the systems that run after one may warn.
    const LogCapture capture(progress);
    InputScript script;
    if (!load(app, script, options, outputs, console)) return exit_failed;

    std::optional<AudioOut> audio_out;
    if (desktop && !options.audio_out.empty()) audio_out.emplace(*desktop, options, console);
    ChromeTrace trace;
    if (!options.trace.empty()) world.set_tracer(&trace);
    progress.start(Progress::Clock::now());
    const bool played =
        Player(app, desktop, options, script, signals, progress, audio_out ? &*audio_out : nullptr).play();
    progress.finish();
    world.set_tracer(nullptr);
    if (!played) return exit_failed;

    // A failed run is when its state, its trace, its picture and its sound are wanted most.
    bool ok = true;
    if (audio_out) audio_out->finish();
    if (!options.dump.empty()) ok &= outputs.write(options.dump, dump(app));
    if (!options.trace.empty()) ok &= outputs.write(options.trace, trace.json());
    if (desktop && !options.screenshot.empty()) ok &= write_screenshot(app, *desktop, options, outputs);
    if (trace.dropped() != 0)
        console.err << "note: the trace ends at its limit of " << ChromeTrace::max_spans << " spans\n";
    ok &= capture.worst() < (options.strict ? log::Level::Warning : log::Level::Error);
    if (ok && options.dump.empty() && options.trace.empty() && options.screenshot != "-" && options.audio_out != "-")
        console.out << std::format("{}, {:g} s, {}, hash {:016x}\n", counted(world.time().frame, "frame", "frames"),
                                   world.time().elapsed, counted(world.size(), "entity", "entities"), app.hash());
    return ok ? exit_done : exit_failed;
}

} // namespace orrery::cli
