// Steps the solar system, and prints its energy before and after, the rate, and a checksum of every position.
#include "solar_system.hpp"

#include <bit>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <optional>
#include <string_view>

namespace {

constexpr const char* usage = "usage: solar [--steps N] [--threads T] [--asteroids M] [--compare]\n"
                              "  --compare runs once on one thread too, and checks that the results are the same\n";

struct Options {
    std::uint32_t steps = 1000;
    std::uint32_t threads = orrery::World().threads();
    std::uint32_t asteroids = 0;
    bool compare = false;
};

struct Outcome {
    unsigned threads = 0;
    double energy_before = 0;
    double energy_after = 0;
    double seconds = 0;
    std::uint64_t checksum = 0;
};

std::optional<Options> parse(std::span<char*> args) {
    Options options;
    for (std::size_t i = 0; i < args.size(); ++i) {
        const std::string_view flag = args[i];
        if (flag == "--compare") {
            options.compare = true;
            continue;
        }
        std::uint32_t* const number = flag == "--steps"       ? &options.steps
                                      : flag == "--threads"   ? &options.threads
                                      : flag == "--asteroids" ? &options.asteroids
                                                              : nullptr;
        if (!number) {
            std::fprintf(stderr, "solar: unknown option '%s'\n", args[i]);
            return {};
        }
        const std::string_view text = ++i < args.size() ? args[i] : "";
        const auto [end, error] = std::from_chars(text.begin(), text.end(), *number);
        if (error != std::errc() || end != text.end()) {
            std::fprintf(stderr, "solar: %s expects a whole number, 0 or more\n", args[i - 1]);
            return {};
        }
    }
    if (options.threads >= 1 && options.threads <= orrery::max_threads) return options;
    std::fprintf(stderr, "solar: --threads must be from 1 to %u\n", orrery::max_threads);
    return {};
}

Outcome simulate(const Options& options, unsigned threads) {
    orrery::World world;
    world.set_threads(threads);
    world.import(solar::gravity);
    solar::spawn_planets(world);
    solar::spawn_asteroids(world, options.asteroids);

    Outcome outcome{threads, solar::energy(world)};
    const auto begin = std::chrono::steady_clock::now();
    for (std::uint32_t step = 0; step < options.steps; ++step) world.progress(0.01);
    outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();
    outcome.energy_after = solar::energy(world);

    for (const solar::Position& position : world.query<const solar::Position>())
        for (const double coordinate : {position.value.x, position.value.y, position.value.z})
            outcome.checksum = outcome.checksum * 1'000'003 + std::bit_cast<std::uint64_t>(coordinate);
    return outcome;
}

void print_rate(const Options& options, const Outcome& outcome) {
    const double rate = options.steps == 0 ? 0 : options.steps / outcome.seconds;
    const double bodies = static_cast<double>(options.asteroids) + solar::bodies.size();
    std::printf("%3u %-7s  %9.1f steps a second  %7.1f million bodies a second  checksum %016" PRIx64 "\n",
                outcome.threads, outcome.threads == 1 ? "thread" : "threads", rate, rate * bodies / 1e6,
                outcome.checksum);
}

} // namespace

int main(int argc, char** argv) try {
    const std::optional<Options> options = parse({argv + 1, argv + argc});
    if (!options) {
        std::fputs(usage, stderr);
        return 2;
    }

    const Outcome first = simulate(*options, options->compare ? 1 : options->threads);
    std::printf("%.9f\n%.9f\n", first.energy_before, first.energy_after);
    std::printf("That is the energy of the Sun and four planets, before and after %" PRIu32 " steps with %" PRIu32
                " asteroids.\n",
                options->steps, options->asteroids);
    print_rate(*options, first);
    if (!options->compare) return 0;

    const Outcome second = simulate(*options, options->threads);
    print_rate(*options, second);
    if (second.checksum != first.checksum) {
        std::fputs("solar: the results differ\n", stderr);
        return 1;
    }
    std::printf("%.2f times the speed, and the same result bit for bit.\n", first.seconds / second.seconds);
} catch (const std::exception& error) {
    std::fprintf(stderr, "solar: %s\n", error.what());
    return 1;
}
