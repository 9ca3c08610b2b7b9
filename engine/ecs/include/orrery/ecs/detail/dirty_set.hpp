#pragma once

#include <orrery/ecs/entity.hpp>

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
        if (extent > words_ * 64) grow(extent);
    }

    /// While no other thread can mark the set.
    void mark(Entity entity) {
        const std::size_t word = entity.index() / 64;
        if (word >= words_) return;
        slots_[word] |= bit(entity.index());
        groups_[word / 64] |= bit(word);
    }

    /// While others may.
    void mark_shared(Entity entity);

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

    void grow(std::size_t extent);

    std::size_t words_ = 0; // the size of `slots_`
    std::vector<std::uint64_t> slots_;
    std::vector<std::uint64_t> groups_;
};

} // namespace orrery::detail
