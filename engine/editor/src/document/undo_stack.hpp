#pragma once

#include "document/contents.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace orrery::editor {

template <class T>
struct Change {
    T before, after;

    const T& result(bool forwards) const { return forwards ? after : before; }
};

/// One edit, as what it replaced and what it put there, so that it is its own inverse.
struct Step {
    std::string label;
    std::map<NodeId, Change<std::shared_ptr<const Node>>> nodes;
    /// The stretch of the order that changed, from `order_start`.
    std::optional<Change<std::vector<NodeId>>> order;
    std::size_t order_start = 0;
    std::optional<Change<Value>> header, project;

    bool empty() const { return nodes.empty() && !order && !header && !project; }
};

class UndoStack {
public:
    static constexpr std::size_t capacity = 5000;

    /// The step that is being made. Only its `before` halves are filled in.
    Step open;

    /// Completes the open step from the contents, without what came out as it went in.
    Step close(const Contents& contents);
    /// Forgets what could be redone.
    void push(Step step);

    /// Null if there is none.
    const Step* to_undo() const { return done_ == 0 ? nullptr : &steps_[done_ - 1]; }
    const Step* to_redo() const { return done_ == steps_.size() ? nullptr : &steps_[done_]; }
    void step_back() { --done_; }
    void step_forward() { ++done_; }

    bool has_project_edits() const {
        return open.project || std::ranges::any_of(steps_, [](const Step& step) { return step.project.has_value(); });
    }
    bool at_saved() const { return saved_ == done_ && open.empty(); }
    void mark_saved() { saved_ = done_; }
    void mark_never_saved() { saved_.reset(); }

private:
    std::deque<Step> steps_;
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_ = 0;
};

} // namespace orrery::editor
