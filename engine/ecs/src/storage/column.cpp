#include <orrery/ecs/detail/column.hpp>
#include <orrery/ecs/detail/component.hpp>

#include <algorithm>

namespace orrery::detail {

Column::Column(Component& component) : Buffer(component.info), component_(&component) {}

void Column::unwatch(const DirtySet& set) {
    std::erase_if(watches_, [&](const Watch& watch) { return watch.set == &set; });
}

void Column::mark_slowly(Entity entity) const {
    for (const Watch& watch : watches_) watch.set->mark_shared(entity);
}

void Component::mark(Entity entity) const {
    for (DirtySet* log : logs) log->mark(entity);
}

void Column::mark_rows(const Entity* entities, std::uint32_t begin, std::uint32_t end) {
    for (Watch& watch : watches_) {
        if (begin == 0)
            watch.leading_rows = std::max(watch.leading_rows, end);
        else
            for (std::uint32_t row = begin; row < end; ++row) watch.set->mark_shared(entities[row]);
    }
}

void Column::settle(const Entity* entities, const DirtySet* only) {
    for (Watch& watch : watches_) {
        if (only && watch.set != only) continue;
        for (std::uint32_t row = 0; row < watch.leading_rows; ++row) watch.set->mark(entities[row]);
        watch.leading_rows = 0;
    }
}

std::uint32_t Column::rows_kept_for(const DirtySet& set) const {
    return std::ranges::find(watches_, &set, &Watch::set)->leading_rows;
}

void Column::forget(const DirtySet& set) {
    for (Watch& watch : watches_)
        if (watch.set == &set) watch.leading_rows = 0;
}

} // namespace orrery::detail
