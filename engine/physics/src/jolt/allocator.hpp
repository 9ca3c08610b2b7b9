#pragma once

namespace orrery::physics {

/// Gives Jolt the C library's allocator. Jolt takes every allocation to succeed and cannot be unwound, so one that
/// fails calls std::terminate with a std::bad_alloc as the current exception.
void register_allocator();

} // namespace orrery::physics
