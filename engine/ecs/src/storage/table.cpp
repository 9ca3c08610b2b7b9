#include <orrery/ecs/detail/component.hpp>
#include <orrery/ecs/detail/entity_range.hpp>
#include <orrery/ecs/detail/table.hpp>

#include <algorithm>

namespace orrery::detail {

Table::Table(std::uint32_t id, std::span<Component* const> components) : id_(id) {
    columns_.reserve(components.size());
    for (Component* component : components)
        if (component->info.size != 0) columns_.emplace_back(*component);
    data_columns_ = columns_.size();
    for (Component* component : components)
        if (component->info.size == 0) columns_.emplace_back(*component);
}

Table::~Table() {
    for (Column& column : data_columns()) column.destroy(0, size_);
}

void Table::grow(std::size_t more) {
    if (more > Record::max_row - size_) throw_too_many_entities();
    const std::size_t capacity = grown(capacity_, size_ + more);
    entities_.reserve(capacity, size_);
    for (Column& column : data_columns()) {
        column.reserve(capacity, size_);
        column.component().first_values[id_] = column.data(); // at once, as the next may fail
    }
    note_new_memory();
}

void Table::note_new_memory() {
    capacity_ = entities_.capacity();
    for (const Column& column : data_columns()) {
        capacity_ = std::min(capacity_, column.capacity());
        column.component().first_values[id_] = column.data();
    }
}

void Table::settle_writes() {
    if (!watched) [[likely]]
        return;
    for (Column& column : columns_) column.settle(entities());
}

Entity Table::erase(std::uint32_t row) {
    settle_writes();
    const std::uint32_t last = --size_;
    for (Column& column : data_columns()) column.erase(row, last);
    return row == last ? Entity{} : entities_[row] = entities_[last];
}

void Table::follow_pops(std::span<const std::uint32_t> rows, Table* target) {
    for (Column& column : data_columns()) {
        const Column* const to = target ? column.component().column_in(target->id_) : nullptr;
        column.take_out(rows.data(), rows.size(), size_ + rows.size(),
                        to ? to->at(target->size_ - rows.size()) : nullptr);
    }
}

void Table::note_observers() {
    const auto cares = [this](const ComponentObserver* observer) {
        return !observer->only_with || observer->only_with->column_in(id_);
    };
    observed = std::ranges::any_of(
        columns_, [&](const Column& column) { return std::ranges::any_of(column.component().observers, cares); });
}

void Table::move_all(Table& target) {
    settle_writes();
    const auto transfer = [&](Buffer& from, Buffer& to) {
        if (target.size_ == 0)
            from.swap(to);
        else
            from.relocate_range(to.at(target.size_), from.data(), size_);
    };
    transfer(entities_, target.entities_);
    for (Column& column : data_columns()) {
        if (Column* const to = column.component().column_in(target.id_))
            transfer(column, *to);
        else
            column.destroy(0, size_);
    }
    target.size_ += size_;
    size_ = 0;
    note_new_memory();
    target.note_new_memory();
}

void Table::clear() {
    settle_writes();
    for (Column& column : data_columns()) column.destroy(0, size_);
    size_ = 0;
}

} // namespace orrery::detail
