#pragma once

namespace orrery::cli {

/// The folder share/orrery of the build that made this library. It need not exist any more.
extern const char* const built_share;

} // namespace orrery::cli
