// A headless server on which two teams of bots fight. The score and the final hash go to standard output, and are the
// same in every run. Timings and memory go to standard error.
#include "options.hpp"
#include "score_board.hpp"

#include <orrery/app/realtime.hpp>
#include <orrery/replay/replayer.hpp>
#include <orrery/replay/run_recorder.hpp>
#include <orrery/scene/prefab.hpp>

#include <unistd.h>

#include <chrono>
#include <cmath>
#include <fstream>

namespace arena {
namespace {

using namespace orrery;

/// Jumps ahead where the loop would sleep, so that ticks are timed as ever but follow at once.
class SleeplessClock : public TickClock {
    std::int64_t now() override {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count() + skipped_;
    }
    void sleep_until(std::int64_t time) override { skipped_ += std::max<std::int64_t>(time - now(), 0); }

    std::int64_t skipped_ = 0;
};

void show(std::string_view label, const TickReport& report) {
    double size = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    std::println(stderr, "{}{}, {:.2f} MiB resident", label, report.text(), resident * getpagesize() / (1 << 20));
}

/// Finds the ships beside the program, and tries each, so that a bad file stops the server before anyone joins.
void load_ships(World& world) {
    set_prefab_folder(world, std::filesystem::read_symlink("/proc/self/exe").parent_path() / "arena_ships");
    for (const char* name : ships) {
        const PrefabResult ship = spawn_prefab(world, name);
        for (const Diagnostic& problem : ship.diagnostics) std::println(stderr, "{}", problem.text());
        if (!ship) throw Error(std::format("cannot load the ship {}", name));
        world.despawn(ship.entity);
    }
}

void serve(const Options& options) {
    const std::size_t places = options.bots.value_or(100);
    const auto rate = static_cast<double>(options.rate.value_or(60));
    const auto status = static_cast<std::uint32_t>(options.status.value_or(options.fast ? 100'000 : 300));

    App app;
    World& world = app.import(bots).world();
    if (options.threads) world.set_threads(static_cast<unsigned>(*options.threads));
    world.set_seed(options.seed.value_or(0));
    world.resource<Field>().half_size = 30 * std::sqrt(static_cast<float>(places));
    load_ships(world);
    app.service<Lobby>("Lobby", places).system().phase(OnStore);
    app.service<ScoreBoard>("ScoreBoard", status).system().phase(OnStore);

    std::optional<Replayer> replayer;
    if (!options.replay.empty()) {
        const auto recording = Recording::open(options.replay);
        if (!recording) throw Error(options.replay + ": " + recording.error().message);
        recording->setup().apply(app);
        replayer.emplace(app, *recording);
    }
    std::optional<RunRecorder> recorder;
    if (!options.record.empty()) recorder.emplace(app, options.record);

    const auto keep_going = [&](std::uint64_t) { return !replayer || replayer->playing(); };
    SleeplessClock sleepless;
    const TickReport whole = run_realtime(app, {.rate = rate,
                                                .frames = options.ticks,
                                                .keep_going = keep_going,
                                                .status_interval = status / rate,
                                                .on_status = [](const TickReport& report) { show("", report); },
                                                .clock = options.fast ? &sleepless : nullptr});
    show("in all, to ", whole);
    std::println("hash {:016x}", app.hash());
    if (replayer && replayer->divergence()) throw Error(replayer->divergence()->text());
    if (recorder && !recorder->finish()) throw Error("the recording is not whole");
}

} // namespace
} // namespace arena

int main(int argc, char** argv) try {
    const auto options = arena::parse({argv + 1, argv + argc});
    if (!options) {
        std::print(stderr, "arena: {}\n{}", options.error(), arena::usage);
        return 2;
    }
    if (options->help)
        std::print("{}", arena::usage);
    else
        arena::serve(*options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "arena: %s\n", error.what());
    return 1;
}
