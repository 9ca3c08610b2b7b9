#pragma once

namespace orrery::detail {

/// Asks for the cache line ahead of its use. Inlined, or GCC finds that the call has no effect and drops it.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace orrery::detail
