// What the benchmarks found, and the three forms in which that is written.
#pragma once

#include "workload.hpp"

#include <iosfwd>
#include <span>
#include <vector>

namespace bench {

/// The best round of each side, in one run.
struct Result {
    double orrery;
    double baseline;

    double ratio() const { return baseline / orrery; }
};

struct Row {
    const Workload* workload;
    std::vector<Result> runs; ///< by rising ratio

    const Result& middle() const { return runs[(runs.size() - 1) / 2]; }
};

void print_heading();
void print(const Row& row);
void write_json(std::ostream& out, std::span<const Row> rows);
/// An SVG with a bar for each row's ratio.
void write_chart(std::ostream& out, std::span<const Row> rows);

} // namespace bench
