#pragma once

#include <cstddef>

namespace orrery::fuzz {

/// How many basic blocks of the readers have run in this process.
std::size_t blocks_reached();

} // namespace orrery::fuzz
