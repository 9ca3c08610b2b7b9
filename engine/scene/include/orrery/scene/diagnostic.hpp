#pragma once

#include <orrery/reflect/problem.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace orrery {

using reflect::Severity;

/// A problem with content, and its place. Lines and columns count characters from 1; 0 means the file as a whole.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::string message;

    /// `main.scene:3:14: error: ...`, as compilers write it, and harmless to a terminal.
    std::string text() const;
    /// `main.scene:3:14: ...`, for an exception or a longer message. It is not escaped.
    std::string placed_message() const;
    /// Writes it to the log, at its severity.
    void log() const;
};

using Diagnostics = std::vector<Diagnostic>;

/// Whether any is more than a warning.
bool has_errors(const Diagnostics& diagnostics);
/// Makes every warning an error, as `--strict` does.
void promote_warnings(Diagnostics& diagnostics);

} // namespace orrery
