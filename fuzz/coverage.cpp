// GCC reports each basic block by a call that libFuzzer refuses. The linker sends it here, where it is counted in the
// section that libFuzzer reads as "extra counters". Only the main thread runs the readers.
#include "coverage.hpp"

#include <cstdint>

namespace orrery::fuzz {
namespace {

constexpr int table_bits = 17;
constexpr std::size_t table_size = std::size_t{1} << table_bits;

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(64) std::uint8_t counters[table_size];
/// The low half of the address of each counter's block, or 0.
std::uint32_t blocks[table_size];
std::size_t block_count = 0;

} // namespace

void count_block() asm("__wrap___sanitizer_cov_trace_pc");

[[gnu::no_sanitize("address", "undefined")]] void count_block() {
    const auto block = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)));
    std::size_t place = (block * 0x9E37'79B1U) >> (32 - table_bits);
    while (blocks[place] != block && blocks[place] != 0) place = (place + 1) % table_size;
    if (blocks[place] == 0) {
        blocks[place] = block;
        ++block_count;
    }
    if (counters[place] != UINT8_MAX) ++counters[place];
}

std::size_t blocks_reached() {
    return block_count;
}

} // namespace orrery::fuzz
