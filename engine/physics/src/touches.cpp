#include "touches.hpp"

#include <utility>

namespace orrery::physics {
namespace {

std::uint64_t pair_of(Handle a, Handle b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

BodyContactBegan by_rising_entity(BodyContactBegan event) {
    if (event.b < event.a) {
        std::swap(event.a, event.b);
        event.normal = -event.normal;
    }
    return event;
}

} // namespace

void Touches::contact_added(Handle a, Handle b, std::uint64_t parts, const BodyContactBegan& event) {
    const std::lock_guard lock(reports_mutex_);
    added_.push_back({pair_of(a, b), parts, by_rising_entity(event)});
}

void Touches::contact_removed(Handle a, Handle b) {
    const std::lock_guard lock(reports_mutex_);
    removed_.push_back(pair_of(a, b));
}

void Touches::solver_restarted() {
    added_.clear();
    removed_.clear();
    solver_contacts_ = 0;
    for (Touch& touch : touches_) touch.dormant = true;
    dormant_ = touches_.size();
    stirred_before_.clear();
}

void Touches::save(Saved& saved) const {
    saved.touches = touches_;
    saved.dormant = dormant_;
    saved.has_fleeting = has_fleeting_;
    saved.solver_contacts = solver_contacts_;
    saved.gone = gone_;
    saved.stirred_before = stirred_before_;
}

void Touches::restore(const Saved& saved) {
    touches_ = saved.touches;
    dormant_ = saved.dormant;
    has_fleeting_ = saved.has_fleeting;
    solver_contacts_ = saved.solver_contacts;
    gone_ = saved.gone;
    stirred_before_ = saved.stirred_before;
    added_.clear();
    removed_.clear();
    began_.clear();
    ended_.clear();
}

void Touches::settle(const HandleSet& stirred, const std::function<bool(Handle, Handle)>& in_contact) {
    began_.clear();
    ended_.clear();
    // A body that was stirred in the step before has no dormant touch, so only one that is newly stirred can end one.
    bool woken = std::exchange(has_fleeting_, false);
    if (dormant_ != 0) stirred.each([&](Handle body) { woken = woken || !stirred_before_.contains(body); });
    stirred_before_ = stirred;
    if (added_.empty() && removed_.empty() && !woken && gone_.empty()) return;

    solver_contacts_ += added_.size();
    solver_contacts_ -= std::min(solver_contacts_, removed_.size());
    std::ranges::sort(added_, {}, [](const Added& added) { return std::pair(added.pair, added.parts); });
    std::ranges::sort(removed_);
    auto added = added_.cbegin();
    auto removed = removed_.cbegin();
    const auto skip_added = [&](std::uint64_t pair) {
        while (added != added_.cend() && added->pair == pair) ++added;
    };
    // In a step of several substeps, a contact can come and go. It then begins now, and ends in the next.
    const auto is_over = [&](std::uint64_t pair) {
        const bool over = std::ranges::binary_search(removed_, pair) &&
                          !in_contact(static_cast<Handle>(pair >> 32), static_cast<Handle>(pair));
        has_fleeting_ = has_fleeting_ || over;
        return over;
    };
    const auto begin_those_below = [&](std::uint64_t pair) {
        for (; added != added_.cend() && added->pair < pair; skip_added(added->pair)) {
            began_.push_back(added->event);
            merged_.push_back(
                {added->pair, {added->event.a, added->event.b, added->event.sensor}, is_over(added->pair)});
            dormant_ += merged_.back().dormant;
        }
    };

    merged_.clear();
    dormant_ = 0;
    for (Touch touch : touches_) {
        begin_those_below(touch.pair);
        while (removed != removed_.cend() && *removed < touch.pair) ++removed;
        const auto low = static_cast<Handle>(touch.pair >> 32), high = static_cast<Handle>(touch.pair);
        bool lasts = true;
        if (gone_.contains(low) || gone_.contains(high)) {
            lasts = false;
        } else if (added != added_.cend() && added->pair == touch.pair) {
            skip_added(touch.pair);
            touch.dormant = is_over(touch.pair);
        } else if (touch.dormant || (removed != removed_.cend() && *removed == touch.pair && !in_contact(low, high))) {
            lasts = !stirred.contains(low) && !stirred.contains(high);
            touch.dormant = true;
        }
        if (lasts) {
            merged_.push_back(touch);
            dormant_ += touch.dormant;
        } else {
            ended_.push_back(touch.end);
        }
    }
    begin_those_below(UINT64_MAX);
    touches_.swap(merged_);
    added_.clear();
    removed_.clear();
    gone_.clear();

    const auto entities = [](const auto& event) { return std::pair(event.a, event.b); };
    std::ranges::sort(began_, {}, entities);
    std::ranges::sort(ended_, {}, entities);
}

} // namespace orrery::physics
