#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery::detail {

inline constexpr std::size_t cache_line = 64;

/// Asks for the cache line ahead of its use. Inlined, or GCC finds that the call has no effect and drops it.
/// The offset may lead outside the object.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address,
                                            [[maybe_unused]] std::size_t offset = 0) {
#ifdef __GNUC__
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an object
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset));
#endif
}

} // namespace orrery::detail
