#pragma once

#include <orrery/ecs/entity.hpp>

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace orrery::detail {

/// A set of entity slots that many threads can add to, and that is emptied in time that follows its size.
///
/// It has a byte for each slot, each 64 and each 4,096. With bytes rather than bits a plain store marks one, where a
/// shared word would need a locked instruction.
class DirtySet {
public:
    /// Makes room for the slots below `extent`. Others are ignored when marked.
    void cover(std::size_t extent) {
        if (extent <= slots_.size()) return;
        const std::size_t tops = extent / (fan * fan) + 1;
        slots_.resize(tops * fan * fan);
        groups_.resize(tops * fan);
        tops_.resize(tops);
    }

    void mark(Entity entity) {
        const std::size_t slot = entity.index();
        if (slot >= slots_.size()) return;
        std::atomic_ref(slots_[slot]).store(1, std::memory_order_relaxed);
        raise(groups_[slot / fan]);
        raise(tops_[slot / (fan * fan)]);
    }

    /// Calls `visit(slot)` for each in rising order, and empties the set.
    template <class F>
    void drain(const F& visit) {
        for (std::size_t top = 0; top < tops_.size(); ++top) {
            if (!tops_[top]) continue;
            tops_[top] = 0;
            drain_block(groups_, top, [&](std::uint32_t group) { drain_block(slots_, group, visit); });
        }
    }

private:
    static constexpr std::size_t fan = 64;

    // Reading first keeps threads from taking the line from each other.
    static void raise(std::uint8_t& byte) {
        const std::atomic_ref flag(byte);
        if (!flag.load(std::memory_order_relaxed)) flag.store(1, std::memory_order_relaxed);
    }

    template <class F>
    static void drain_block(std::vector<std::uint8_t>& bytes, std::size_t block, const F& visit) {
        static_assert(std::endian::native == std::endian::little);
        std::uint8_t* const first = bytes.data() + block * fan;
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < fan; i += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, first + i, 8);
            bits |= (word * 0x0102'0408'1020'4080 >> 56) << i; // gathers the low bit of each byte
        }
        std::memset(first, 0, fan);
        for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(block * fan + std::countr_zero(bits)));
    }

    std::vector<std::uint8_t> slots_;
    std::vector<std::uint8_t> groups_;
    std::vector<std::uint8_t> tops_;
};

} // namespace orrery::detail
