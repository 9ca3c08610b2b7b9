#include <orrery/ecs/slice.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::vector<const detail::Component*> components_by_id(const detail::Table& table) {
    std::vector<const detail::Component*> components;
    for (const detail::Column& column : table.columns()) components.push_back(&column.component());
    std::ranges::sort(components, {}, &detail::Component::id);
    return components;
}

} // namespace

std::vector<ComponentId> Slice::components() const {
    std::vector<ComponentId> ids;
    for (const detail::Component* component : components_by_id(*run_->table)) ids.push_back(component->id);
    return ids;
}

std::string Slice::table_name() const {
    std::string names;
    for (const detail::Component* component : components_by_id(*run_->table))
        names += (names.empty() ? "" : ", ") + component->name;
    return '[' + names + ']';
}

} // namespace orrery
