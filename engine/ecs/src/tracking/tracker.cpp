#include "tracking/tracker.hpp"

#include "tracking/write_logs.hpp"

#include <orrery/ecs/store.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

TermList terms_of(Database& database, const TrackedType& type) {
    database.require_unlocked("make a tracked set");
    TermList terms(database);
    type.describe(terms);
    return terms;
}

} // namespace

Tracker::Tracker(Database& database, const TrackedType& type, const std::string& owner, bool in_system)
    : Tracker(terms_of(database, type), type.copies, owner, in_system) {}

Tracker::Tracker(TermList terms, const Copy* copies, const std::string& owner, bool in_system) : in_system_(in_system) {
    for (const Term& term : terms.terms())
        if (term.presence != Presence::Excluded) name_ += (name_.empty() ? "" : ", ") + term.component->name;
    name_ = "the tracked set " + owner + (owner.empty() ? "of " : " of ") + name_;

    const auto chooses = [](const Term& term) {
        return term.presence == Presence::Required || term.presence == Presence::AnyOf;
    };
    if (std::ranges::none_of(terms.terms(), chooses)) throw Error("a tracked set must require at least one component");
    membership_ = std::make_unique<Membership>(std::move(terms), copies);
}

Membership& Tracker::membership() const {
    if (!membership_) throw Error(name_ + " is used after its release");
    if (!membership_->database()) throw Error(name_ + " is used after its world is gone");
    return *membership_;
}

const ComponentType* Tracker::unlisted(const Filter& filter) const {
    const Membership& set = membership();
    const ComponentType* found = nullptr;
    each_test(filter, [&](const FilterTest& test) {
        if (!found && !set.lists(set.database()->find(*test.component))) found = test.component;
    });
    return found;
}

void Tracker::set_filter(const Filter& filter) {
    Membership& set = membership();
    Database& database = *set.database();
    if (const ComponentType* const type = unlisted(filter))
        throw Error("a filter tests " + database.name_of(*type) + ", which " + name_ + " does not list");
    // One scan is cheaper than building an index, so a first filter makes none. A system's set has those that it
    // declared when it was set up.
    if (!in_system_ && set.was_applied())
        each_test(filter, [&](const FilterTest& test) {
            if (test.index) set.use_index(ValueIndex::of(database, *test.index));
        });
    set.set_filter(filter);
}

void Tracker::require_no_loop(const char* action) const {
    if (loops_ != 0) throw Error("cannot " + std::string(action) + ' ' + name_ + " inside a loop over it");
}

void Tracker::apply() {
    Membership& set = membership();
    if (set.database()->locked()) set.database()->require_unlocked("apply " + name_);
    require_no_loop("apply");
    set.apply();
}

void Tracker::save_as(std::string_view key) {
    membership().owner = &key_;
    key_ = key;
}

void Tracker::release() {
    if (membership_ && membership_->database()) membership_->database()->require_unlocked("release " + name_);
    require_no_loop("release");
    membership_.reset();
}

void Tracker::destroy(Tracker* tracker) noexcept {
    tracker->ownerless_ = true;
    if (tracker->loops_ != 0) return;
    if (Database* const database = tracker->membership_ ? tracker->membership_->database() : nullptr;
        database && database->locked())
        WriteLogs::of(*database).abandon(std::move(tracker->membership_));
    delete tracker;
}

ReportLoop::ReportLoop(Tracker& tracker, Report report)
    : tracker_(&tracker), report_(report), entities_(reported(tracker, report)) {
    if (!tracker.in_system_ && tracker.membership_->database()->locked())
        tracker.membership_->database()->require_unlocked("loop over " + tracker.name_);
    ++tracker.loops_;
    tracker.membership_->database()->begin_loop();
}

ReportLoop::~ReportLoop() noexcept(false) {
    --tracker_->loops_;
    Database& database = *tracker_->membership_->database();
    if (tracker_->ownerless_) Tracker::destroy(tracker_);
    database.end_loop();
}

std::size_t ReportLoop::next(Entity* entities, const void** fields) {
    std::size_t given = 0;
    while (given == 0 && next_ < entities_.size()) {
        const std::size_t count = std::min(most, entities_.size() - next_);
        given = tracker_->membership_->fetch(report_, entities_, next_, count, entities, fields);
        next_ += count;
    }
    return given;
}

std::span<const Entity> reported(Tracker& tracker, Report report) {
    return tracker.membership().reported(report);
}

std::size_t tracked_size(const Tracker& tracker) {
    return tracker.membership().size();
}

bool tracked_contains(const Tracker& tracker, Entity entity) {
    return tracker.membership().contains(entity);
}

void set_filter(Tracker& tracker, const Filter& filter) {
    tracker.set_filter(filter);
}

Tracker* make_tracker(Store& store, const TrackedType& type, const Filter& filter, std::string_view name) {
    const std::string owner = name.empty() ? "" : "'" + std::string(name) + "'";
    auto tracker = std::make_unique<Tracker>(store.database(), type, owner, false);
    tracker->set_filter(filter);
    return tracker.release();
}

Tracker& require_tracker(Tracker* tracker) {
    if (!tracker) throw Error("a tracked set is used after it was moved from");
    return *tracker;
}

void apply_tracker(Tracker* tracker) {
    require_tracker(tracker).apply();
}

void save_tracker_as(Tracker* tracker, std::string_view key) {
    require_tracker(tracker).save_as(key);
}

void release_tracker(Tracker* tracker) {
    if (tracker) tracker->release();
}

bool tracker_released(const Tracker* tracker) {
    return !tracker || tracker->released();
}

void destroy_tracker(Tracker* tracker) noexcept {
    if (tracker) Tracker::destroy(tracker);
}

} // namespace orrery::detail
