#pragma once

#include "pipeline/task_graph.hpp"

#include <vector>

namespace orrery::detail {

/// Neighbouring systems with no sync point or whole-world system among them. It runs them one by one on the calling
/// thread while that is quicker, and otherwise on the pool. The result is the same.
class Stage {
public:
    explicit Stage(std::vector<System*> systems);

    std::span<System* const> systems() const { return systems_; }
    const Task& task_of(const System& system) const;
    Failure run(const Pass& pass);

private:
    Failure run_somehow(const Pass& pass);
    Failure run_in_order(const Pass& pass);
    Failure run_in_order_timed(const Pass& pass);
    Failure run_on_pool(const Pass& pass);

    std::vector<System*> systems_;
    std::vector<Task> tasks_;
    std::vector<System*> alone_; // for each task its system, or null if it has several
    std::vector<const System*> publishers_;
    TaskGraph graph_;
    bool can_share_ = false; // whether two threads could ever both have work
    bool paced_ = false;
    bool share_ = true;
    double expected_ = 0; // nanoseconds, in order
    std::uint32_t untimed_runs_ = 0;
    std::uint64_t version_seen_ = 0;
};

} // namespace orrery::detail
