// Runs each workload on Orrery and on its baseline, interleaved, and prints the best round of each.
#include "workload.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <limits>
#include <print>
#include <span>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

constexpr int rounds = 9; // after one to warm up

struct Best {
    double orrery = std::numeric_limits<double>::infinity();
    double baseline = std::numeric_limits<double>::infinity();
};

struct Row {
    const Workload* workload;
    Best best;
};

Best measure(const Workload& workload) {
    if (workload.warm_memory) {
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TRIM_THRESHOLD, -1);
    }
    const Sides sides = workload.prepare();
    Best best;
    for (int round = 0; round <= rounds; ++round) {
        const Sample orrery = sides.orrery();
        const Sample baseline = sides.baseline();
        if (orrery.checksum != baseline.checksum) throw std::runtime_error("the two sides' checksums differ");
        if (round > 0) best = {std::min(best.orrery, orrery.value), std::min(best.baseline, baseline.value)};
    }
    return best;
}

void print(const Row& row) {
    const Workload& workload = *row.workload;
    const double ratio = row.best.baseline / row.best.orrery;
    const std::string target = workload.target > 0 ? std::format("{:.2f}", workload.target) : "";
    std::println("{:<21}{:>9.3f}{:>10.3f}{:>8.2f}{:>8} {:<6} {:<15}{}", workload.name, row.best.orrery,
                 row.best.baseline, ratio, target, ratio < workload.target ? "short" : "", workload.unit,
                 workload.baseline);
}

void write_json(std::ostream& out, std::span<const Row> rows) {
    out << R"({"rows": [)";
    for (const Row& row : rows)
        out << std::format(R"({}{{"workload": "{}", "orrery": {}, "baseline": {}}})",
                           &row == rows.data() ? "\n  " : ",\n  ", row.workload->name, row.best.orrery,
                           row.best.baseline);
    out << "\n]}\n";
}

int usage(const Workloads& all, std::string_view problem) {
    std::print(stderr, "bench: {}\nusage: bench [--json FILE] [WORKLOAD...]\nworkloads:", problem);
    for (const Workload& workload : all) std::print(stderr, " {}", workload.name);
    std::println(stderr, "");
    return 2;
}

int run(std::span<char*> args) {
    Workloads all;
    for (const auto add : {add_iterate, add_frame, add_tiny_systems, add_create, add_structure, add_commands,
                           add_changes, add_hits, add_scene_load})
        add(all);

    std::ofstream json;
    std::vector<Row> rows;
    const char* json_path = nullptr;
    for (std::size_t i = 0; i < args.size(); ++i) {
        const std::string_view arg = args[i];
        if (arg == "--json") {
            if (++i == args.size()) return usage(all, "--json needs a file");
            json_path = args[i];
        } else if (const auto found = std::ranges::find(all, arg, &Workload::name); found != all.end()) {
            rows.push_back({&*found});
        } else {
            return usage(all, std::format("there is no workload '{}'", arg));
        }
    }
    if (rows.empty())
        for (const Workload& workload : all)
            if (!workload.on_request) rows.push_back({&workload});
    if (json_path && (json.open(json_path), !json)) throw std::runtime_error(std::format("cannot write {}", json_path));

    std::println("{:<21}{:>9}{:>10}{:>8}{:>8} {:<6} {:<15}{}", "workload", "orrery", "baseline", "ratio", "target", "",
                 "unit", "baseline");
    for (Row& row : rows) {
        try {
            row.best = isolated([&] { return measure(*row.workload); });
        } catch (const std::exception& error) {
            throw std::runtime_error(std::format("{}: {}", row.workload->name, error.what()));
        }
        print(row);
    }
    if (!json_path) return 0;
    write_json(json, rows);
    if (!json.flush()) throw std::runtime_error(std::format("cannot write {}", json_path));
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
