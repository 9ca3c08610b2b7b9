#pragma once

#include "body_spec.hpp"
#include "handle_set.hpp"

#include <orrery/physics/events.hpp>

#include <functional>
#include <mutex>
#include <span>

namespace orrery::physics {

/// Which bodies touch. The solver reports contacts between parts of shapes, in any order, and drops those of a body
/// that falls asleep. This turns that into one beginning and one end for a pair, in an order that no thread decides.
class Touches {
public:
    /// `parts` tells apart the contacts of one pair. Any thread may call these two during a step.
    void contact_added(Handle a, Handle b, std::uint64_t parts, const BodyContactBegan& event);
    void contact_removed(Handle a, Handle b);

    /// The body's touches end at the next `settle`, even if its handle is reused by then.
    void body_gone(Handle body) { gone_.insert(body); }
    /// For a step that is done over by a solver that has lost its contacts.
    void solver_restarted();

    /// After a step. `stirred` are the bodies that were simulated or changed, and `in_contact` asks the solver.
    void settle(const HandleSet& stirred, const std::function<bool(Handle, Handle)>& in_contact);

    /// Of the last `settle`.
    std::span<const BodyContactBegan> began() const { return began_; }
    std::span<const BodyContactEnded> ended() const { return ended_; }
    std::size_t size() const { return touches_.size(); }
    /// How many contacts the solver holds.
    std::size_t solver_contacts() const { return solver_contacts_; }

    /// All that it keeps from one step to the next.
    struct Saved;
    void save(Saved& saved) const;
    void restore(const Saved& saved);

private:
    struct Touch {
        std::uint64_t pair = 0;
        BodyContactEnded end;
        /// The solver has dropped it, and would report it as new.
        bool dormant = false;
    };
    struct Added {
        std::uint64_t pair;
        std::uint64_t parts;
        BodyContactBegan event;
    };

    std::vector<Touch> touches_; // by rising pair
    std::vector<Touch> merged_;
    std::size_t dormant_ = 0;
    bool has_fleeting_ = false;
    std::size_t solver_contacts_ = 0;
    HandleSet gone_;

    std::mutex reports_mutex_;
    std::vector<Added> added_;
    std::vector<std::uint64_t> removed_;

    std::vector<BodyContactBegan> began_;
    std::vector<BodyContactEnded> ended_;
    HandleSet stirred_before_;
};

struct Touches::Saved {
    std::vector<Touch> touches;
    std::uint64_t dormant = 0;
    bool has_fleeting = false;
    std::uint64_t solver_contacts = 0;
    HandleSet gone;
    HandleSet stirred_before;
};

} // namespace orrery::physics
