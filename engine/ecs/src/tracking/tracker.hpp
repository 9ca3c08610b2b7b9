#pragma once

#include "tracking/membership.hpp"

#include <orrery/ecs/detail/param.hpp>

#include <memory>
#include <string>

namespace orrery::detail {

/// What a Tracked points to: a Membership until it is released, and the name for errors after that.
class Tracker final : public ParamState {
public:
    /// `owner` ends the sentence "the tracked set of A, B ...".
    Tracker(Database& database, const TrackedType& type, const std::string& owner, bool in_system);
    /// `copies` has an entry for each field of `terms`.
    Tracker(TermList terms, const Copy* copies, const std::string& owner, bool in_system);

    /// Throws if it was released, or its world is gone.
    Membership& membership() const;
    /// The first component that the filter tests and the set does not list, or null.
    const ComponentType* unlisted(const Filter& filter) const;
    void set_filter(const Filter& filter);
    void before_run() override { membership_->apply(); }

    // For one that no system owns
    void apply();
    void save_as(std::string_view key);
    void release();
    bool released() const { return !membership_; }
    /// Deletes it once no loop is over it, and releases it once no systems are running.
    static void destroy(Tracker* tracker) noexcept;

private:
    friend class ReportLoop;

    void require_no_loop(const char* action) const;

    std::unique_ptr<Membership> membership_;
    std::string name_;
    std::string key_;
    bool in_system_;
    int loops_ = 0;
    bool ownerless_ = false;
};

} // namespace orrery::detail
