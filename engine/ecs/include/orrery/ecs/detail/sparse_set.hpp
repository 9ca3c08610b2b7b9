#pragma once

#include <orrery/ecs/detail/column.hpp>

#include <span>
#include <vector>

namespace orrery::detail {

/// The values of a sparse component: one packed column, and a paged map from an entity's slot to its row.
/// It goes by slot alone, so its callers hand it live entities only.
class SparseSet {
public:
    static constexpr std::uint32_t absent = 0xFFFF'FFFF;

    explicit SparseSet(Component& component) : values(component) {}
    SparseSet(const SparseSet&) = delete;
    SparseSet& operator=(const SparseSet&) = delete;
    ~SparseSet() { values.destroy(0, size_); }

    std::span<const Entity> entities() const { return {entities_.get(), size_}; }

    std::uint32_t row_of(Entity entity) const {
        const std::size_t page = page_of(entity);
        if (page >= pages_.size() || pages_[page].empty()) return absent;
        return pages_[page][entity.index() % page_size];
    }
    bool contains(Entity entity) const { return row_of(entity) != absent; }

    /// Adds a row for an entity that has none. The caller constructs the value.
    std::uint32_t push(Entity entity) {
        const std::size_t page = page_of(entity);
        if (size_ == entities_.capacity() || page >= pages_.size() || pages_[page].empty()) [[unlikely]]
            make_room(page);
        entities_[size_] = entity;
        return pages_[page][entity.index() % page_size] = size_++;
    }

    void erase(Entity entity, std::uint32_t row) {
        values.erase(row, --size_);
        const Entity last = entities_[row] = entities_[size_];
        pages_[page_of(last)][last.index() % page_size] = row;
        pages_[page_of(entity)][entity.index() % page_size] = absent;
    }

    Column values;

private:
    static constexpr std::uint32_t page_size = 4096;

    // Even pages hold the game's entities and odd ones the pipeline's, whose indices are far away.
    static std::size_t page_of(Entity entity) {
        return std::size_t{(entity.index() & ~Entity::pipeline_bit) / page_size} * 2 + entity.in_pipeline();
    }
    void make_room(std::size_t page);

    PlainBuffer<Entity> entities_;
    std::uint32_t size_ = 0;
    std::vector<std::vector<std::uint32_t>> pages_;
};

} // namespace orrery::detail
