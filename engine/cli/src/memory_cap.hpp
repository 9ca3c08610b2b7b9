// What the program does about a cap on its memory, as from `ulimit -v`.
#pragma once

#include <string>

namespace orrery::cli {

enum class Stacks : bool { Keep, Shrink };

/// Such a cap counts what is only set aside: by default 8 MiB for each thread's stack, and 64 MiB for each of malloc's
/// arenas. This holds them to a share of it. With no cap it does nothing. Call it before any thread starts.
void fit_memory_cap(Stacks stacks);

/// Where a std::bad_alloc cannot be caught, as in a destructor or inside a library, the process then ends with a
/// message and status 1 in place of an abort.
void exit_when_out_of_memory(const std::string& program_name);

} // namespace orrery::cli
