#include "tracking/change_filter.hpp"

#include <algorithm>

namespace orrery::detail {

ChangeFilter::ChangeFilter(QueryState& query, const std::vector<Component*>& components, Since since)
    : WriteLog(query, since == Since::Changed ? components : std::vector<Component*>()),
      query_(&query),
      components_(components),
      since_(since) {
    // To a new system everything is new.
    mark_all();
    query.restrict_to(passed_);
}

void ChangeFilter::before_run() {
    passed_.clear();
    drain([this](std::uint32_t slot) {
        if (const Entity entity = database()->entity_at(slot)) passed_.push_back(entity);
    });
    query_->invalidate();
}

// A write in a table that the query cannot match goes unseen, so an entity that begins to match counts as changed.

void ChangeFilter::added(Entity entity, const Component& component) {
    cover(entity);
    if (std::ranges::count(components_, &component) != 0 ||
        (since_ == Since::Changed && !query_->has_components(entity, &component)))
        mark(entity);
}

void ChangeFilter::removing(Entity entity, const Component& /*component*/) {
    if (since_ == Since::Changed && !query_->has_components(entity)) mark(entity);
}

} // namespace orrery::detail
