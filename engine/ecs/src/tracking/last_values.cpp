#include "tracking/last_values.hpp"

#include <orrery/ecs/detail/world_image.hpp>

#include <algorithm>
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

void LastValues::save(LogImage& image) const {
    image.departed = entities_;
    image.last_values.clear();
    if (entities_.empty()) return;
    const auto copy = [](void* to, const void* from, const void* function) {
        reinterpret_cast<Copy>(const_cast<void*>(function))(to, from);
    };
    for (std::size_t place = 0; place < kept_.size(); ++place) {
        const Kept& kept = kept_[place];
        ValuesImage& last = image.last_values.emplace_back(
            ValuesImage{kept.component, {}, Copies(kept.type, {copy, reinterpret_cast<const void*>(kept.copy)})});
        for (std::size_t row = 0; row < entities_.size(); ++row) {
            const Value& value = values_[row * kept_.size() + place];
            if (!value.present) continue;
            last.entities.push_back(entities_[row]);
            last.values.append(value.memory, 1);
        }
    }
}

void LastValues::restore(const LogImage& image) {
    clear();
    std::vector<std::size_t> next(image.last_values.size());
    std::vector<const void*> found(kept_.size());
    for (const Entity entity : image.departed) {
        std::ranges::fill(found, nullptr);
        for (std::size_t i = 0; i < next.size(); ++i) {
            const ValuesImage& last = image.last_values[i];
            if (next[i] == last.entities.size() || last.entities[next[i]] != entity) continue;
            const auto kept = std::ranges::find(kept_, last.component, &Kept::component);
            if (kept != kept_.end()) found[kept - kept_.begin()] = last.values.at(next[i]);
            ++next[i];
        }
        if (std::ranges::any_of(kept_, [&](const Kept& kept) { return kept.required && !found[&kept - kept_.data()]; }))
            continue;
        const std::size_t first = add(entity) * kept_.size();
        for (std::size_t place = 0; place < kept_.size(); ++place) {
            if (!found[place]) continue;
            kept_[place].copy(values_[first + place].memory, found[place]);
            values_[first + place].present = true;
        }
    }
}

} // namespace orrery::detail
