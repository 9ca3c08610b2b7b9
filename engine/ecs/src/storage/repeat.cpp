#include "storage/prefetch.hpp"

#include <orrery/ecs/detail/buffer.hpp>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>

namespace orrery::detail {
namespace {

/// Copies whole, aligned cache lines. An ordinary store would first read the line that it is about to replace.
void stream(std::byte* to, const std::byte* from, std::size_t bytes) {
#ifdef __SSE2__
    for (std::size_t i = 0; i < bytes / sizeof(__m128i); ++i)
        _mm_stream_si128(reinterpret_cast<__m128i*>(to) + i, reinterpret_cast<const __m128i*>(from)[i]);
#else
    std::memcpy(to, from, bytes);
#endif
}

} // namespace

void repeat_past_cache(void* to, const void* value, std::size_t size, std::size_t count) {
    auto* const first = static_cast<std::byte*>(to);
    const std::size_t bytes = size * count;
    const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(to)) & (cache_line - 1);
    const std::size_t period = size * cache_line; // both values and lines begin anew after it

    for (std::size_t at = 0; at < std::min(bytes, padding + period); at += size) std::memcpy(first + at, value, size);
    std::size_t at = padding + period;
    for (; at + period <= bytes; at += period) stream(first + at, first + padding, period);
    if (at < bytes) std::memcpy(first + at, first + padding, bytes - at);
#ifdef __SSE2__
    _mm_sfence();
#endif
}

} // namespace orrery::detail
