#pragma once

#include <orrery/ecs/detail/tracked_base.hpp>
#include <orrery/ecs/dynamic_query.hpp>

#include <utility>

namespace orrery {

/// A TrackedSet on component ids, for components that are defined at run time. A term with `Access::Read` is watched
/// for writes, and one with `Access::None` only chooses members. It may outlive its world.
class DynamicTrackedSet {
public:
    /// `name` is for messages. Throws for a term that writes, and if no term requires a component.
    DynamicTrackedSet(Store& store, std::span<const DynamicTerm> terms, std::string_view name = {});
    DynamicTrackedSet(DynamicTrackedSet&& other) noexcept : tracker_(std::exchange(other.tracker_, nullptr)) {}
    DynamicTrackedSet& operator=(DynamicTrackedSet&& other) noexcept {
        detail::destroy_tracker(std::exchange(tracker_, std::exchange(other.tracker_, nullptr)));
        return *this;
    }
    ~DynamicTrackedSet() { detail::destroy_tracker(tracker_); }

    /// Replaces the reports with what has happened since the last call.
    void apply() { detail::apply_tracker(tracker_); }

    // By rising slot, and good until the next apply. Store::read_by_id gives the values; last values are not kept.

    std::span<const Entity> added() const { return report(detail::Report::Added); }
    std::span<const Entity> changed() const { return report(detail::Report::Changed); }
    std::span<const Entity> removed() const { return report(detail::Report::Removed); }
    std::span<const Entity> all() const { return report(detail::Report::All); }

    std::size_t size() const { return detail::tracked_size(detail::require_tracker(tracker_)); }
    bool contains(Entity entity) const { return detail::tracked_contains(detail::require_tracker(tracker_), entity); }

private:
    std::span<const Entity> report(detail::Report which) const {
        return detail::reported(detail::require_tracker(tracker_), which);
    }

    detail::Tracker* tracker_;
};

} // namespace orrery
