#include <orrery/ecs/detail/huge_pages.hpp>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstdint>

namespace orrery::detail {

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t least = std::size_t{4} << 20; // holds a whole huge page, wherever it starts
    if (bytes < least) return;
    // From the start of its page, since advice on a part would split malloc's mapping, which realloc could then not
    // move.
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    const std::uintptr_t lead = address % static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an object
    madvise(reinterpret_cast<void*>(address - lead), lead + bytes, MADV_HUGEPAGE);
#endif
}

} // namespace orrery::detail
