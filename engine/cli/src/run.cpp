#include "chrome_trace.hpp"
#include "commands.hpp"
#include "progress.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/stop_signals.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene.hpp>

#include <atomic>

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

bool is_file(const std::string& output) {
    return !output.empty() && output != "-";
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code error_a, error_b;
    const fs::path real_a = fs::weakly_canonical(fs::absolute(a), error_a);
    const fs::path real_b = fs::weakly_canonical(fs::absolute(b), error_b);
    return !error_a && !error_b && real_a == real_b && !fs::is_other(real_a, error_a);
}

void check_usage(const RunOptions& options) {
    if (!options.headless && !options.real_time) throw UsageError("this program opens no window; add --headless");
    if ((options.dump == "-" && options.trace == "-") ||
        (is_file(options.dump) && is_file(options.trace) && same_file(options.dump, options.trace)))
        throw UsageError("--dump and --trace name the same file");
}

void configure(World& world, const RunOptions& options) {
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

bool succeeded(const std::expected<void, Diagnostic>& result, const Console& console) {
    if (!result) console.err << result.error().text() << '\n';
    return result.has_value();
}

bool emit(const std::string& output, const std::string& content, const Console& console) {
    if (output != "-") return succeeded(write_file(output, content), console);
    console.out << content;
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

void run_fast(App& app, const RunOptions& options, const StopSignals& signals, Progress& progress) {
    HeadlessOptions loop{.frames = options.frames};
    if (options.dt) loop.dt = *options.dt;
    loop.keep_going = [&](std::uint64_t done) {
        if (progress.wanted()) progress.update(done, Progress::Clock::now());
        return !signals.requested();
    };
    const std::uint64_t done = run_headless(app, loop);
    if (options.frames && done != options.frames) log::error("stopped after {} of {} frames", done, *options.frames);
}

// A signal is how a server is meant to end, so here it is no failure even before the last of --frames.
void serve(App& app, const RunOptions& options) {
    log::info("serving at {:g} ticks a second", options.rate);
    const TickReport report = run_realtime(
        app,
        {.rate = options.rate, .frames = options.frames, .dt = options.dt, .status_interval = options.status_interval});
    log::info("stopped at {}", report.text());
}

bool play(App& app, const RunOptions& options, const StopSignals& signals, const Console& console) {
    Progress progress(console, options.frames, Progress::Clock::now());
    const LogCapture capture(progress);
    try {
        if (options.real_time)
            serve(app, options);
        else
            run_fast(app, options, signals, progress);
    } catch (const std::exception& error) {
        log::error("frame {}: {}", app.world().time().frame, error.what());
    }
    return capture.worst() < (options.strict ? log::Level::Warning : log::Level::Error);
}

} // namespace

int run(App& app, const RunOptions& options, const Console& console) {
    World& world = app.world();
    check_usage(options);
    configure(world, options);
    for (const std::string& output : {options.dump, options.trace})
        if (is_file(output) && !succeeded(check_writable(output), console)) return exit_failed;

    const StopSignals signals;
    const LoadResult loaded = load_game(app, options.path, {.strict = options.strict});
    print_briefly(loaded.diagnostics, console);
    if (!loaded) return exit_failed;
    for (const fs::path& input : loaded.files)
        for (const std::string& output : {options.dump, options.trace})
            if (is_file(output) && same_file(input, output))
                throw UsageError("writing " + reflect::quote(output) + " would replace a file of the game");

    ChromeTrace trace;
    if (!options.trace.empty()) world.set_tracer(&trace);
    bool ok = play(app, options, signals, console);
    world.set_tracer(nullptr);

    // A failed run is when its state and its trace are wanted most.
    if (!options.dump.empty()) ok &= emit(options.dump, dump(app), console);
    if (!options.trace.empty()) ok &= emit(options.trace, trace.json(), console);
    if (trace.dropped() != 0)
        console.err << "note: the trace ends at its limit of " << ChromeTrace::max_spans << " spans\n";
    if (ok && options.dump.empty() && options.trace.empty())
        console.out << std::format("{}, {:g} s, {}, hash {:016x}\n", counted(world.time().frame, "frame", "frames"),
                                   world.time().elapsed, counted(world.size(), "entity", "entities"), app.hash());
    return ok ? exit_done : exit_failed;
}

} // namespace orrery::cli
