#pragma once

#include <orrery/ecs/detail/buffer.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

/// Where the entity in a slot is.
struct Record {
    std::uint32_t generation;
    std::uint32_t table; ///< 0 while the slot is free or only reserved
    std::uint32_t row;   ///< in a free slot, the next free one
};

/// Hands out the ids of one range, and knows where each live entity is.
class EntityRange {
public:
    explicit EntityRange(std::uint32_t base) : base_(base) {}

    /// Whether `slot`, an index less the range's base, has a record.
    bool covers(std::uint32_t slot) const { return slot < size_; }
    Record& operator[](std::uint32_t slot) const { return records_[slot]; }
    std::size_t live() const { return live_; }
    /// One more than the highest slot handed out.
    std::uint32_t extent() const { return next_; }

    /// The next id. It writes no record, so other threads may go on looking entities up.
    Entity reserve() {
        if (free_ == 0) {
            if (next_ == Entity::pipeline_bit) [[unlikely]]
                throw_exhausted();
            return {base_ | next_++, 0};
        }
        const std::uint32_t slot = free_;
        free_ = records_[slot].row;
        return {base_ | slot, records_[slot].generation};
    }

    /// Brings a reserved id to life.
    void place(Entity entity, std::uint32_t table, std::uint32_t row) {
        const std::uint32_t slot = entity.index() - base_;
        if (slot == size_ && slot < records_.capacity())
            ++size_;
        else if (slot >= size_)
            extend(slot + 1);
        records_[slot] = {entity.generation(), table, row};
        ++live_;
    }

    /// Creates `count` entities in consecutive rows, with the ids that as many single spawns would get.
    void create(Entity* out, std::uint32_t count, std::uint32_t table, std::uint32_t first_row);

    /// Ends a live entity.
    void release(Entity entity) {
        const std::uint32_t slot = entity.index() - base_;
        records_[slot] = {entity.generation() + 1, 0, free_};
        // A slot whose generations are used up is retired, so that no handle ever comes back to life.
        if (entity.generation() != 0xFFFF'FFFE) free_ = slot;
        --live_;
    }

    /// Ends an id that was reserved and will not be placed.
    void cancel(Entity entity) {
        place(entity, 0, 0);
        release(entity);
    }

    /// Covers what decides the ids to come.
    std::uint64_t hash() const;

private:
    void extend(std::uint32_t size);
    [[noreturn]] static void throw_exhausted();

    PlainBuffer<Record> records_;
    std::uint32_t size_ = 0;
    std::uint32_t base_;
    std::uint32_t next_ = 1; // slot 0 is the null entity's
    std::uint32_t free_ = 0;
    std::size_t live_ = 0;
};

} // namespace orrery::detail
