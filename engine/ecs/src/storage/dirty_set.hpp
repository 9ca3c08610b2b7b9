#pragma once

#include <orrery/ecs/entity.hpp>

#include <atomic>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace orrery::detail {

/// A set of entity slots that is emptied in time that follows its size: a bit for each slot, and one for each 64.
class DirtySet {
public:
    /// Makes room for the slots below `extent`. Others are ignored when marked.
    void cover(std::size_t extent) {
        if (extent <= slots_.size() * 64) return;
        groups_.resize(extent / (std::size_t{64} * 64) + 1);
        slots_.resize(groups_.size() * 64);
    }

    /// While no other thread can mark the set.
    void mark(Entity entity) {
        const std::size_t word = entity.index() / 64;
        if (word >= slots_.size()) return;
        slots_[word] |= bit(entity.index());
        groups_[word / 64] |= bit(word);
    }

    /// While others may.
    void mark_shared(Entity entity) {
        const std::size_t word = entity.index() / 64;
        if (word >= slots_.size()) return;
        raise(slots_[word], bit(entity.index()));
        raise(groups_[word / 64], bit(word));
    }

    /// Calls `visit(slot)` for each in rising order, and empties the set.
    template <class F>
    void drain(const F& visit) {
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            for (std::uint64_t words = std::exchange(groups_[group], 0); words != 0; words &= words - 1) {
                const std::size_t word = group * 64 + std::countr_zero(words);
                for (std::uint64_t slots = std::exchange(slots_[word], 0); slots != 0; slots &= slots - 1)
                    visit(static_cast<std::uint32_t>(word * 64 + std::countr_zero(slots)));
            }
        }
    }

private:
    static std::uint64_t bit(std::size_t place) { return std::uint64_t{1} << place % 64; }

    // Reading first saves the locked instruction, and keeps threads from taking the line from each other.
    static void raise(std::uint64_t& word, std::uint64_t bit) {
        const std::atomic_ref shared(word);
        if ((shared.load(std::memory_order_relaxed) & bit) == 0) shared.fetch_or(bit, std::memory_order_relaxed);
    }

    std::vector<std::uint64_t> slots_;
    std::vector<std::uint64_t> groups_;
};

} // namespace orrery::detail
