#include <orrery/app/log.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::string place_of(const Diagnostic& diagnostic) {
    std::string out = diagnostic.file;
    if (diagnostic.line != 0) out += ':' + std::to_string(diagnostic.line) + ':' + std::to_string(diagnostic.column);
    return out.empty() ? out : out + ": ";
}

} // namespace

std::string Diagnostic::text() const {
    return reflect::printable(place_of(*this) + (severity == Severity::Error ? "error: " : "warning: ") + message);
}

std::string Diagnostic::placed_message() const {
    return place_of(*this) + message;
}

void Diagnostic::log() const {
    log::write(severity == Severity::Error ? log::Level::Error : log::Level::Warning, placed_message());
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::contains(diagnostics, Severity::Error, &Diagnostic::severity);
}

void promote_warnings(Diagnostics& diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) diagnostic.severity = Severity::Error;
}

} // namespace orrery
