// Runs each workload on Orrery and on its baseline, interleaved, and reports the best round of each.
#include "report.hpp"

#include <malloc.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <fstream>
#include <limits>
#include <print>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

// Other work on the machine comes and goes, so there are as many rounds as fit in this time.
constexpr std::chrono::seconds least_time{3};
constexpr int least_rounds = 5; // after one to warm up

Result measure(const Workload& workload) {
    if (workload.warm_memory) {
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TRIM_THRESHOLD, -1);
    }
    const Sides sides = workload.prepare();
    const auto end = std::chrono::steady_clock::now() + least_time;
    Result best{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    for (int round = 0; round <= least_rounds || std::chrono::steady_clock::now() < end; ++round) {
        const Sample orrery = sides.orrery();
        const Sample baseline = sides.baseline();
        if (orrery.checksum != baseline.checksum) throw std::runtime_error("the two sides' checksums differ");
        if (round > 0) best = {std::min(best.orrery, orrery.value), std::min(best.baseline, baseline.value)};
    }
    return best;
}

void add_run(Row& row) {
    try {
        row.runs.push_back(isolated([&] { return measure(*row.workload); }));
    } catch (const std::exception& error) {
        throw std::runtime_error(std::format("{}: {}", row.workload->name, error.what()));
    }
    std::ranges::sort(row.runs, {}, &Result::ratio);
}

struct Output {
    std::string path;
    void (*write)(std::ostream&, std::span<const Row>);

    /// Appending nothing shows early that it can be written, and keeps what it holds should the run be cut short.
    void check() const {
        if (!std::ofstream(path, std::ios::app)) throw std::runtime_error("cannot write " + path);
    }
    void save(std::span<const Row> rows) const {
        std::ofstream file(path);
        write(file, rows);
        if (!file.flush()) throw std::runtime_error("cannot write " + path);
    }
};

int usage(const Workloads& all, std::string_view problem) {
    std::print(stderr,
               "bench: {}\nusage: bench [--runs N] [--json FILE] [--chart FILE] [WORKLOAD...]\nworkloads:", problem);
    for (const Workload& workload : all) std::print(stderr, " {}", workload.name);
    std::println(stderr, "");
    return 2;
}

int run(std::span<char*> args) {
    Workloads all;
    for (const auto add : {add_iterate, add_package, add_frame, add_tiny_systems, add_create, add_structure,
                           add_commands, add_changes, add_hierarchy, add_compile, add_hits, add_scene_load, add_physics,
                           add_sprites, add_tilemap, add_particles, add_scripts, add_snapshot})
        add(all);

    std::vector<Row> rows;
    std::vector<Output> outputs;
    int runs = 1;
    for (std::size_t i = 0; i < args.size(); ++i) {
        const std::string_view arg = args[i];
        if (arg == "--json" || arg == "--chart") {
            if (++i == args.size()) return usage(all, std::format("{} needs a file", arg));
            outputs.push_back({args[i], arg == "--json" ? write_json : write_chart});
        } else if (arg == "--runs") {
            const std::string_view number = ++i < args.size() ? args[i] : "";
            const auto [end, error] = std::from_chars(number.begin(), number.end(), runs);
            if (error != std::errc() || end != number.end() || runs < 1)
                return usage(all, "--runs needs a whole number, 1 or more");
        } else if (const auto found = std::ranges::find(all, arg, &Workload::name); found != all.end()) {
            rows.push_back({&*found});
        } else {
            return usage(all, std::format("there is no workload '{}'", arg));
        }
    }
    if (rows.empty())
        for (const Workload& workload : all)
            if (!workload.on_request) rows.push_back({&workload});
    for (const Output& output : outputs) output.check();

    for (int run = 1; run < runs; ++run) {
        std::println(stderr, "run {} of {}", run, runs);
        for (Row& row : rows) add_run(row);
    }
    print_heading();
    for (Row& row : rows) {
        add_run(row);
        print(row);
    }
    for (const Output& output : outputs) output.save(rows);
    return 0;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    return bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
