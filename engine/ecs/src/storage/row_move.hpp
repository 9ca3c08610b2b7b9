// Apart from the rest of Table, so that adding or removing a component is one function with no call in it.
#pragma once

#include <orrery/ecs/detail/component.hpp>
#include <orrery/ecs/detail/table.hpp>

namespace orrery::detail {

[[gnu::always_inline]] inline Entity Table::move_row(std::uint32_t row, Table& target) {
    if (watched) [[unlikely]]
        settle_writes();
    const std::size_t target_row = target.push(entities_[row]);
    const std::size_t target_id = target.id_;
    const std::size_t last = --size_;
    for (Column& column : data_columns()) {
        if (std::byte* const first = column.component().first_values[target_id])
            column.move_out(row, last, first + target_row * column.stride());
        else
            column.erase(row, last);
    }
    return row == last ? Entity{} : entities_[row] = entities_[last];
}

} // namespace orrery::detail
