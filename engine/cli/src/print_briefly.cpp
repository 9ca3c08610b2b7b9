#include "print_briefly.hpp"

#include <ostream>

namespace orrery::cli {

void print_briefly(const Diagnostics& diagnostics, const Console& console, std::string_view advice) {
    // Counted apart, so that no number of warnings hides an error.
    std::size_t errors = 0, warnings = 0, left_out = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (++(diagnostic.severity == Severity::Error ? errors : warnings) <= 100)
            console.err << diagnostic.text() + '\n';
        else
            ++left_out;
    }
    if (left_out != 0) console.err << "and " << left_out << " more" << advice << '\n';
}

} // namespace orrery::cli
