#pragma once

namespace orrery::detail {

/// Asks for the cache line ahead of its use.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace orrery::detail
