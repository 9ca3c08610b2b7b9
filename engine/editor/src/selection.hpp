#pragma once

#include "document/handle.hpp"

#include <set>
#include <span>

namespace orrery::editor {

/// The entities that the user has picked.
class Selection {
public:
    /// In the order in which they were picked.
    std::span<const Handle> all() const { return order_; }
    /// The last that was picked; null if there is none.
    Handle primary() const { return order_.empty() ? Handle() : order_.back(); }
    bool empty() const { return order_.empty(); }
    bool contains(Handle handle) const { return members_.contains(handle); }
    /// Grows with each change.
    std::uint64_t revision() const { return revision_; }

    void clear() {
        order_.clear();
        members_.clear();
        ++revision_;
    }
    /// A null handle selects nothing.
    void set(Handle handle) {
        clear();
        add(handle);
    }
    void add(Handle handle) {
        if (!handle || !members_.insert(handle).second) return;
        order_.push_back(handle);
        ++revision_;
    }
    void toggle(Handle handle) {
        if (!contains(handle)) return add(handle);
        remove_if([handle](Handle each) { return each == handle; });
    }
    template <class Predicate>
    void remove_if(Predicate unwanted) {
        revision_ += std::erase_if(order_, [&](Handle each) { return unwanted(each) && members_.erase(each) != 0; });
    }

private:
    std::vector<Handle> order_;
    std::set<Handle> members_;
    std::uint64_t revision_ = 0;
};

} // namespace orrery::editor
