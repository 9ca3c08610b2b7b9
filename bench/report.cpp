#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <print>

namespace bench {

void print_heading() {
    std::println("{:<21}{:>9}{:>10}{:>8}{:>13}{:>8} {:<6} {:<15}{}", "workload", "orrery", "baseline", "ratio", "range",
                 "target", "", "unit", "baseline");
}

void print(const Row& row) {
    const Workload& workload = *row.workload;
    const double best = row.runs.back().ratio();
    const std::string range = row.runs.size() > 1 ? std::format("{:.2f}-{:.2f}", row.runs.front().ratio(), best) : "";
    const std::string target = workload.target > 0 ? std::format("{:.2f}", workload.target) : "";
    std::println("{:<21}{:>9.3f}{:>10.3f}{:>8.2f}{:>13}{:>8} {:<6} {:<15}{}", workload.name, row.middle().orrery,
                 row.middle().baseline, row.middle().ratio(), range, target,
                 row.middle().ratio() < workload.target ? "short" : "", workload.unit, workload.baseline);
}

void write_json(std::ostream& out, std::span<const Row> rows) {
    out << R"({"rows": [)";
    for (const Row& row : rows)
        std::print(out, R"({}{{"workload": "{}", "orrery": {}, "baseline": {}}})",
                   &row == rows.data() ? "\n  " : ",\n  ", row.workload->name, row.middle().orrery,
                   row.middle().baseline);
    out << "\n]}\n";
}

void write_chart(std::ostream& out, std::span<const Row> rows) {
    constexpr int lowest = -2, highest = 5; // powers of two
    constexpr double left = 170, doubling = 70, top = 64, line = 22;
    constexpr double right = left + (highest - lowest) * doubling;
    const auto x_of = [&](double ratio) {
        return left + (std::clamp<double>(std::log2(ratio), lowest, highest) - lowest) * doubling;
    };
    const double bottom = top + line * static_cast<double>(rows.size());
    const auto text = [&](double x, double y, std::string_view anchor, std::string_view words) {
        std::println(out, R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", x, y, anchor, words);
    };
    const auto box = [&](double x0, double x1, double y, double height, std::string_view colour) {
        std::println(out, R"(<rect x="{:.1f}" y="{:.0f}" width="{:.1f}" height="{:.0f}" fill="{}"/>)", std::min(x0, x1),
                     y, std::abs(x1 - x0), height, colour);
    };

    std::println(out,
                 R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                 R"(font-family="sans-serif" font-size="12" fill="#222">)",
                 right + 320, bottom + 12);
    box(0, right + 320, 0, bottom + 12, "#fff");
    text(10, 22, "start",
         "How many times as fast as its baseline Orrery is. The line spans the runs; the tick is the target.");
    for (int power = lowest; power <= highest; ++power) {
        const double x = x_of(std::exp2(power));
        box(x - 0.5, x + 0.5, top - 4, bottom - top + 4, power == 0 ? "#222" : "#ddd");
        text(x, top - 10, "middle", std::format("{}", std::exp2(power)));
    }
    double y = top;
    for (const Row& row : rows) {
        const double ratio = row.middle().ratio();
        text(left - 10, y + 15, "end", row.workload->name);
        box(x_of(1), x_of(ratio), y + 4, 14, ratio >= 1 ? "#6aa6dd" : "#eb9a5c");
        box(x_of(row.runs.front().ratio()), x_of(row.runs.back().ratio()), y + 10, 2, "#222");
        if (const double target = row.workload->target; target > 0)
            box(x_of(target) - 1, x_of(target) + 1, y + 2, 18, "#b02a37");
        text(right + 50, y + 15, "end", std::format("{:.2f}", ratio));
        text(right + 62, y + 15, "start", row.workload->baseline);
        y += line;
    }
    out << "</svg>\n";
}

} // namespace bench
