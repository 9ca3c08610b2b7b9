// What must hold for any input. A check that fails says why and aborts, which a fuzzer takes for a finding.
#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <string_view>

namespace orrery::fuzz {

void require(bool holds, std::string_view property, std::string_view detail = {});

/// Fails with the first error, if there is one.
void require_no_errors(const Diagnostics& problems, std::string_view property);

/// How well an error must say where it is.
enum class Precision : std::uint8_t { File, Line };

/// Each has a message and a file, and is one line that is harmless to a terminal.
void require_clear(const Diagnostics& problems, Precision precision);
void require_printable(std::string_view line);

} // namespace orrery::fuzz
