#pragma once

#include <cstdint>
#include <string>

namespace orrery::reflect {

enum class Severity : std::uint8_t { Warning, Error };

/// Something wrong with a value that was read or written.
struct Problem {
    Severity severity = Severity::Error;
    /// The field, such as `clips.walk.frames[2]`; empty for the value as a whole.
    std::string path;
    std::string message;
    /// See Value::origin().
    std::uint32_t origin = 0;
};

} // namespace orrery::reflect
