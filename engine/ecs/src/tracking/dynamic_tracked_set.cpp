#include "storage/dynamic_terms.hpp"
#include "tracking/tracker.hpp"

#include <orrery/ecs/dynamic_tracked_set.hpp>

namespace orrery {

DynamicTrackedSet::DynamicTrackedSet(Store& store, std::span<const DynamicTerm> terms, std::string_view name) {
    store.database().require_unlocked("make a tracked set");
    for (const DynamicTerm& term : terms)
        if (term.access != Access::Read && term.access != Access::None)
            throw Error("a tracked set cannot write " + std::string(store.component_info(term.component).name) +
                        ": read it, and use write_by_id");
    const std::vector<detail::Copy> no_copies(terms.size());
    auto tracker = std::make_unique<detail::Tracker>(detail::list_terms(store.database(), terms), no_copies.data(),
                                                     name.empty() ? "" : "'" + std::string(name) + "'", false);
    tracker->set_filter({});
    tracker_ = tracker.release();
}

} // namespace orrery
