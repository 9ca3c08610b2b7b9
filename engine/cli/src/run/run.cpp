#include "commands.hpp"
#include "print_briefly.hpp"
#include "run/audio_out.hpp"
#include "run/chrome_trace.hpp"
#include "run/continuity.hpp"
#include "run/outputs.hpp"
#include "run/player.hpp"
#include "run/progress.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/app/stop_signals.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/reflect/plural.hpp>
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
bool load_packages_early(App& app, const RunOptions& options, const RunSetup& setup, const Console& console) {
    const std::filesystem::path file = setup.disabled.empty() ? "" : project_of(options.path);
    if (file.empty()) return true;
    Diagnostics reported_later;
    const LoadResult loaded = load_packages(app, read_project(file, reported_later));
    if (!loaded) print_briefly(loaded.diagnostics, console);
    return static_cast<bool>(loaded);
}

void configure(App& app, const RunOptions& options, const RunSetup& setup) {
    World& world = app.world();
    if (!options.input.empty()) app.import(input);
    if (!options.data_folder.empty()) PlayerData::of(app).set_folder(options.data_folder);
    if (options.debug && !world.try_resource<Debug>())
        throw UsageError("--debug: this game has no debug view to turn on");
    if (options.threads) world.set_threads(*options.threads);
    setup.apply(app);
    for (const std::string& name : options.disabled) {
        if (world.find_system(name)) continue;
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
    if (options.strict) promote_warnings(problems);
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
    Continuity continuity(app, options, outputs, console);
    if (!continuity.read() || !load_packages_early(app, options, continuity.setup(), console)) return exit_failed;
    configure(app, options, continuity.setup());
    if (!outputs.writable()) return exit_failed;

    const StopSignals signals;
    Progress progress(console, continuity.frames());
    // From before the load, as the systems that run after one may warn.
    std::atomic<log::Level> worst_logged = log::Level::Info;
    const log::ScopedSink capture([&](log::Level level, std::string_view line) {
        worst_logged = std::max(worst_logged.load(), level);
        progress.print(line);
    });
    InputScript script;
    if (!load(app, script, options, outputs, console)) return exit_failed;

    std::optional<AudioOut> audio_out;
    if (desktop && !options.audio_out.empty()) audio_out.emplace(*desktop, options, console);
    ChromeTrace trace;
    if (!options.trace.empty()) world.set_tracer(&trace);
    progress.start(Progress::Clock::now());
    const Player::Result result =
        Player(app, desktop, options, script, continuity, signals, progress, audio_out ? &*audio_out : nullptr).play();
    progress.finish();
    world.set_tracer(nullptr);
    if (result == Player::Result::NoRun) return exit_failed;

    // A failed run is when its state, its trace, its picture and its sound are wanted most.
    bool ok = result == Player::Result::Played;
    if (audio_out) audio_out->finish();
    if (!options.dump.empty()) ok &= outputs.write(options.dump, dump(app));
    if (!options.trace.empty()) ok &= outputs.write(options.trace, trace.json());
    if (desktop && !options.screenshot.empty()) ok &= write_screenshot(app, *desktop, options, outputs);
    if (trace.dropped() != 0)
        console.err << "note: the trace ends at its limit of " << ChromeTrace::max_spans << " spans\n";
    ok &= worst_logged < (options.strict ? log::Level::Warning : log::Level::Error);
    if (ok && options.dump.empty() && options.trace.empty() && !outputs.has_standard_output())
        console.out << std::format("{}, {:g} s, {}, hash {:016x}\n", reflect::counted(world.time().frame, "frame"),
                                   world.time().elapsed, reflect::counted(world.size(), "entity", "entities"),
                                   app.hash());
    return ok ? exit_done : exit_failed;
}

} // namespace orrery::cli
