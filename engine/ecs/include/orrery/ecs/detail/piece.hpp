#pragma once

namespace orrery::detail {

/// Whether this thread is inside the function of a `parallel_for`.
extern thread_local constinit bool in_parallel_piece;

[[noreturn]] void throw_in_parallel_piece();

/// Commands and events have one queue for a system's call, which the pieces of a `parallel_for` would fight over.
inline void require_own_queue() {
    if (in_parallel_piece) [[unlikely]]
        throw_in_parallel_piece();
}

} // namespace orrery::detail
