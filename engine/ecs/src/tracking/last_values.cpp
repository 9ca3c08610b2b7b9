#include "tracking/last_values.hpp"

#include <utility>

namespace orrery::detail {

std::uint32_t LastValues::add(Entity entity) {
    for (const Kept& kept : kept_)
        values_.push_back({arena_.allocate(kept.type.size == 0 ? 1 : kept.type.size, kept.type.alignment), false});
    entities_.push_back(entity);
    return size() - 1;
}

void LastValues::destroy(std::size_t value) {
    const TypeInfo& type = kept_[value % kept_.size()].type;
    if (std::exchange(values_[value].present, false) && type.destroy) type.destroy(values_[value].memory, type.context);
}

void LastValues::update(std::uint32_t row, const Database& database) {
    std::size_t value = row * kept_.size();
    for (const Kept& kept : kept_) {
        destroy(value);
        if (const Cell cell = database.cell(entities_[row], kept.component); cell.column) {
            kept.copy(values_[value].memory, cell.column->at(cell.row));
            values_[value].present = true;
        }
        ++value;
    }
}

void LastValues::get(std::uint32_t row, const void** fields) const {
    const Value* value = values_.data() + row * kept_.size();
    for (const Kept& kept : kept_) {
        fields[kept.field] = value->present ? value->memory : nullptr;
        ++value;
    }
}

void LastValues::clear() {
    for (std::size_t value = 0; value < values_.size(); ++value) destroy(value);
    values_.clear();
    entities_.clear();
    arena_.reset();
}

} // namespace orrery::detail
