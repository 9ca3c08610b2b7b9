#pragma once

#include <orrery/ecs/detail/buffer.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

/// Where the entity in a slot is. A look-up by id mostly waits for this to come from memory, so it is kept to 8 bytes.
struct Record {
    static constexpr std::uint32_t max_generation = (1 << 19) - 1;
    static constexpr std::uint32_t max_table = (1 << 18) - 1;
    static constexpr std::uint32_t max_row = (1 << 27) - 1; ///< and so the highest slot

    static Record of(std::uint32_t generation, std::uint32_t table, std::uint32_t row) {
        return {generation & max_generation, table & max_table, row & max_row};
    }
    void move_to(std::uint32_t new_row) { row = new_row & max_row; }

    std::uint64_t generation : 19;
    std::uint64_t table : 18; ///< 0 while the slot is free or only reserved
    std::uint64_t row : 27;   ///< in a free slot, the next free one
};

struct IdsImage;

/// Throws the error for a world that has too many entities.
[[noreturn]] void throw_too_many_entities();

/// Hands out the ids of one range, and knows where each live entity is.
class EntityRange {
public:
    explicit EntityRange(std::uint32_t base) : base_(base) {}

    /// Whether `slot`, an index less the range's base, has a record. Those not yet handed out are all zero.
    bool covers(std::uint32_t slot) const { return slot < size_; }
    /// The same, but false while the range is closed: one test for a look-up that must check both.
    bool offers(std::uint32_t slot) const { return slot < offered_; }
    void close() { offered_ = 0; }
    void open() { offered_ = size_; }

    Record& operator[](std::uint32_t slot) const { return records_[slot]; }
    const Record* records() const { return records_.get(); }
    std::size_t live() const { return next_ - dead_; }
    /// Above the slot of every entity that has lived.
    std::uint32_t extent() const { return next_; }

    /// The next id. It writes nothing that the functions above read, so other threads may go on calling them.
    Entity reserve() {
        if (free_ == 0) {
            if (next_ + reserved_ > Record::max_row) [[unlikely]]
                throw_too_many_entities();
            return {base_ | (next_ + reserved_++), 0};
        }
        const std::uint32_t slot = free_;
        free_ = records_[slot].row;
        return Entity(base_ | slot, records_[slot].generation);
    }

    /// Brings a reserved id to life.
    void place(Entity entity, std::uint32_t table, std::uint32_t row) {
        const std::uint32_t slot = entity.index() - base_;
        if (reserved_ != 0) take_in_reserved();
        records_[slot] = Record::of(entity.generation(), table, row);
        --dead_;
    }

    /// After this, the ids reserved so far and so many more can be placed without an exception.
    void make_room(std::uint32_t count);
    /// Reserves and places at once.
    Entity create(std::uint32_t table, std::uint32_t row) {
        if (const std::uint32_t slot = next_; (free_ | reserved_) == 0 && slot < size_) {
            records_[slot] = Record::of(0, table, row);
            next_ = slot + 1;
            return {base_ | slot, 0};
        }
        const Entity entity = reserve();
        place(entity, table, row);
        return entity;
    }
    /// Creates `count` entities in consecutive rows, with the ids that as many single spawns would get.
    void create(Entity* out, std::uint32_t count, std::uint32_t table, std::uint32_t first_row);

    /// Ends a live entity.
    void release(Entity entity) {
        const std::uint32_t slot = entity.index() - base_;
        records_[slot] = Record::of(entity.generation() + 1, 0, free_);
        // A slot whose generations are used up is retired, so that no handle ever comes back to life.
        if (entity.generation() + 1 != Record::max_generation) free_ = slot;
        ++dead_;
    }

    /// Ends an id that was reserved and will not be placed.
    void cancel(Entity entity) {
        place(entity, 0, 0);
        release(entity);
    }

    /// Covers what decides the ids to come.
    std::uint64_t hash() const;
    /// While no id is only reserved.
    void save(IdsImage& image) const;
    void restore(const IdsImage& image);

private:
    /// Gives records to the slots below `size`, and to some more. Only while the range is open.
    void extend(std::uint32_t size);
    void take_in_reserved();

    PlainBuffer<Record> records_;
    std::uint32_t size_ = 0;
    std::uint32_t offered_ = 0;
    std::uint32_t base_;
    std::uint32_t next_ = 1; // slot 0 is the null entity's
    std::uint32_t free_ = 0;
    std::uint32_t reserved_ = 0; // fresh slots from next_ on
    std::uint32_t dead_ = 1;     // of the slots below next_
};

} // namespace orrery::detail
