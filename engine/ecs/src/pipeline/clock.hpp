#pragma once

#include <chrono>
#include <cstdint>

namespace orrery::detail {

/// Nanoseconds on the steady clock. It decides where work runs and what a trace shows, and never a result.
inline std::int64_t now() {
    const auto since_epoch = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::nanoseconds>(since_epoch).count();
}

} // namespace orrery::detail
