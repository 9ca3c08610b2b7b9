#include "harness/checks.hpp"

#include <algorithm>
#include <iostream>

namespace orrery::fuzz {

void require(bool holds, std::string_view property, std::string_view detail) {
    if (holds) return;
    std::cerr << "FAILED: " << property << '\n' << detail.substr(0, 2000) << '\n';
    std::abort();
}

void require_no_errors(const Diagnostics& problems, std::string_view property) {
    for (const Diagnostic& problem : problems) require(problem.severity != Severity::Error, property, problem.text());
}

void require_clear(const Diagnostics& problems, Precision precision) {
    for (const Diagnostic& problem : problems) {
        const std::string text = problem.text();
        require(!problem.message.empty() && !problem.file.empty(), "a problem has a cause and a file", text);
        require(precision == Precision::File || problem.severity != Severity::Error ||
                    (problem.line != 0 && problem.column != 0),
                "an error has a line and a column", text);
        require_printable(text);
    }
}

void require_printable(std::string_view line) {
    const auto is_control = [](char each) { return each >= 0 && each < ' ' && each != '\t'; };
    require(std::ranges::none_of(line, is_control), "a message has no control characters", line);
}

} // namespace orrery::fuzz
