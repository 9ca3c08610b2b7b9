#include <orrery/reflect/text.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <algorithm>

namespace orrery {

std::string Diagnostic::text() const {
    std::string out = file;
    if (line != 0) out += ':' + std::to_string(line) + ':' + std::to_string(column);
    if (!out.empty()) out += ": ";
    out += severity == Severity::Error ? "error: " : "warning: ";
    return reflect::printable(out + message);
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::contains(diagnostics, Severity::Error, &Diagnostic::severity);
}

} // namespace orrery
