#pragma once

#include <orrery/ecs/detail/column.hpp>

#include <span>
#include <vector>

namespace orrery::detail {

/// The entities that have exactly one set of table components, with a column for each. Rows have no gaps.
class Table {
public:
    Table(std::uint32_t id, std::span<Component* const> components);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    /// Tables are numbered from 1 in order of creation, which is also the order of iteration.
    std::uint32_t id() const { return id_; }
    /// Only for Database::arrange_tables.
    void renumber(std::uint32_t id) { id_ = id; }
    std::uint32_t size() const { return size_; }
    const Entity* entities() const { return entities_.get(); }
    std::span<Column> columns() { return columns_; }
    std::span<const Column> columns() const { return columns_; }

    /// Makes room for `more` rows.
    void reserve(std::size_t more) {
        if (more > capacity_ - size_) [[unlikely]]
            grow(more);
    }
    /// Adds a row, for which there is room. The caller constructs its values.
    std::uint32_t push(Entity entity) {
        entities_[size_] = entity;
        return size_++;
    }
    /// Adds `count` rows, for which there is room. The caller writes their entities and constructs their values.
    Entity* push_many(std::uint32_t count) { return entities_.get() + (size_ += count) - count; }

    /// Destroys a row. Returns the entity that took its place, or null if it was the last.
    Entity erase(std::uint32_t row);
    /// Moves a row to the end of `target`, which has room, and destroys the values for which that has no column.
    /// Returns as `erase` does.
    inline Entity move_row(std::uint32_t row, Table& target);
    /// The same for every row. An empty target takes over the memory, and nothing is copied.
    void move_all(Table& target);
    void clear();

    // Taking many rows out: `settle_writes`, then `pop_into` for each, then `follow_pops`.

    void settle_writes();
    /// Moves the last entity to a row, and returns it.
    Entity pop_into(std::uint32_t row) { return entities_[row] = entities_[--size_]; }
    /// Has the columns follow. The values go to the last rows of `target` where it has a column, or are destroyed.
    void follow_pops(std::span<const std::uint32_t> rows, Table* target);

    /// Works `observed` out again.
    void note_observers();

    bool observed = false; ///< whether an observer must hear of its spawns and despawns
    bool watched = false;  ///< whether a column may have a watch

private:
    void grow(std::size_t more);
    void note_new_memory();
    std::span<Column> data_columns() { return {columns_.data(), data_columns_}; }

    std::uint32_t id_;
    std::uint32_t size_ = 0;
    std::size_t capacity_ = 0;
    PlainBuffer<Entity> entities_;
    std::vector<Column> columns_; // tags last
    std::size_t data_columns_ = 0;
};

} // namespace orrery::detail
