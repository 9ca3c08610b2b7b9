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
        if (extent > slots_.size() * 64) grow(extent);
    }

    /// While no other thread can mark the set. It only appends, so that it does not hold up the write that it notes.
    void mark(Entity entity) {
        recent_[--recent_room_] = entity.index();
        if (recent_room_ == 0) [[unlikely]]
            set_recent();
    }

    /// While others may.
    void mark_shared(Entity entity);

    /// A bit for each slot.
    const std::vector<std::uint64_t>& words() {
        set_recent();
        return slots_;
    }
    /// Marks the slots that are set in such words.
    void mark_words(const std::vector<std::uint64_t>& words);

    /// Calls `visit(slot)` for each in rising order, and empties the set.
    template <class F>
    void drain(const F& visit) {
        set_recent();
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            for (std::uint64_t words = std::exchange(groups_[group], 0); words != 0; words &= words - 1) {
                const std::size_t word = group * 64 + std::countr_zero(words);
                for (std::uint64_t slots = std::exchange(slots_[word], 0); slots != 0; slots &= slots - 1)
                    visit(static_cast<std::uint32_t>(word * 64 + std::countr_zero(slots)));
            }
        }
    }

private:
    static constexpr std::size_t recent_capacity = 256;

    void grow(std::size_t extent);
    void set_recent();

    std::vector<std::uint64_t> slots_;
    std::vector<std::uint64_t> groups_;
    std::size_t recent_room_ = recent_capacity; // it fills from the end
    std::uint32_t recent_[recent_capacity] = {};
};

} // namespace orrery::detail
