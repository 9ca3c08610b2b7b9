#pragma once

#include <cstddef>

namespace orrery::detail {

/// Asks that a large block from malloc get huge pages, where the system has them. With pages of 4 KiB, a look-up in a
/// long column waits for the page tables as well as for the value. The block may then hold up to 2 MiB that is unused.
void prefer_huge_pages(void* block, std::size_t bytes);

} // namespace orrery::detail
