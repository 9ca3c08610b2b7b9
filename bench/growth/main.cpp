// Runs the program on games of each shape at two sizes, and prints how many times as much the larger one costs.
#include "measure.hpp"
#include "shapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <print>

namespace growth {
namespace {

namespace fs = std::filesystem;

constexpr std::array steps{"check", "load", "play", "dump", "save", "resume", "diff", "record", "replay"};
using Costs = std::array<Cost, steps.size()>;

struct Options {
    double runs = 3;
    double scale = 1;
    std::vector<Shape> shapes;
};

/// The least of several runs of each step. The folder is left behind if one fails.
Costs costs_of(const Shape& shape, int size, const Options& options) {
    std::string name = fs::temp_directory_path() / "orrery-growth-XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
    const fs::path folder = name;
    shape.write(folder, size);

    using Words = std::vector<std::string>;
    const auto run = [](Words more) {
        more.insert(more.begin(), {"run", "main.scene", "--headless", "--threads", "1"});
        return more;
    };
    const auto play = [&](Words more) {
        const bool has_input = fs::exists(folder / "input.json");
        more.append_range(has_input ? Words{"--input", "input.json", "--frames", std::to_string(size)}
                                    : Words{"--frames", "20"});
        return run(std::move(more));
    };
    const std::array<Words, steps.size()> commands{Words{"check", "main.scene"},
                                                   run({"--frames", "0"}),
                                                   play({}),
                                                   run({"--frames", "1", "--dump", "dump.json"}),
                                                   run({"--frames", "1", "--save", "a.snap"}),
                                                   run({"--frames", "1", "--load", "a.snap", "--save", "b.snap"}),
                                                   Words{"diff", "a.snap", "b.snap"},
                                                   play({"--record", "run.replay"}),
                                                   run({"--replay", "run.replay"})};
    Costs least;
    least.fill({HUGE_VAL, HUGE_VAL});
    for (int round = 0; round < options.runs; ++round) {
        for (std::size_t i = 0; i < steps.size(); ++i) {
            // A warning gives `check` the status 1, as a difference does `diff`.
            const Cost cost = measure(folder, commands[i], commands[i][0] == "run" ? 0 : 1);
            least[i] = {std::min(least[i].seconds, cost.seconds), std::min(least[i].mebibytes, cost.mebibytes)};
        }
    }
    fs::remove_all(folder);
    return least;
}

void print_row(const Shape& shape, const Options& options) {
    const int size = std::max(static_cast<int>(shape.size * options.scale), 2);
    const Costs least = costs_of(shape, 1, options), small = costs_of(shape, size, options),
                large = costs_of(shape, 10 * size, options);
    // Of what the content adds, as the cost of starting would flatter every ratio. Too little of that is only noise.
    const auto ratio = [&](std::size_t step, double Cost::* part, double noise) {
        const double added = small[step].*part - least[step].*part;
        return added < noise ? 0 : (large[step].*part - least[step].*part) / added;
    };
    const auto cell = [](double value) { return value == 0 ? std::string("–") : std::format("{:.1f}", value); };

    std::print("| `{}` | {} |", shape.name, size);
    for (std::size_t step = 0; step < steps.size(); ++step)
        std::print(" {} |", cell(ratio(step, &Cost::seconds, 0.01)));
    const std::size_t fullest = std::ranges::max_element(large, {}, &Cost::mebibytes) - large.begin();
    const double memory = ratio(fullest, &Cost::mebibytes, 4);
    std::println(" {} | {:.2f} s, {:.0f} MiB |", cell(memory), std::ranges::max(large, {}, &Cost::seconds).seconds,
                 large[fullest].mebibytes);
    std::fflush(stdout);
}

int usage(std::string_view problem) {
    std::print(stderr, "growth: {}\nusage: bench growth [--runs N] [--scale X] [SHAPE...]\nshapes:", problem);
    for (const Shape& shape : shapes()) std::print(stderr, " {}", shape.name);
    std::println(stderr, "");
    return 2;
}

int run(std::span<char*> args) {
    Options options;
    for (std::size_t i = 0; i < args.size(); ++i) {
        const std::string_view arg = args[i];
        if (arg == "--runs" || arg == "--scale") {
            double& value = arg == "--runs" ? options.runs : options.scale;
            const std::string_view number = ++i < args.size() ? args[i] : "";
            const auto [end, error] = std::from_chars(number.begin(), number.end(), value);
            if (error != std::errc() || end != number.end() || !(value > 0 && value <= 100))
                return usage(std::format("{} needs a number above 0, and at most 100", arg));
        } else if (const auto found = std::ranges::find(shapes(), arg, &Shape::name); found != shapes().end()) {
            options.shapes.push_back(*found);
        } else {
            return usage(std::format("there is no shape '{}'", arg));
        }
    }
    if (options.shapes.empty()) options.shapes.assign_range(shapes());

    std::print("| Shape | N |");
    for (const char* step : steps) std::print(" {} |", step);
    std::print(" Memory | Most at 10 N |\n|");
    for (std::size_t column = 0; column < steps.size() + 4; ++column) std::print(" --- |");
    std::println("");
    for (const Shape& shape : options.shapes) print_row(shape, options);
    return 0;
}

} // namespace
} // namespace growth

int main(int argc, char** argv) try {
    return growth::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "growth: %s\n", error.what());
    return 1;
}
