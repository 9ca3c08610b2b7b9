#pragma once

#include "pipeline/task.hpp"

#include <array>
#include <span>
#include <vector>

namespace orrery::detail {

/// Runs some tasks on the pool: each once those that it conflicts with are done, and split into slices if it may be.
/// It times them, to learn what is worth another thread.
class TaskGraph final : ThreadPool::Job {
public:
    explicit TaskGraph(std::span<Task> tasks);

    /// After an exception, the systems before that one still run. Returns the first in serial order.
    Failure run(const Pass& pass);

    /// In nanoseconds: the time of all the systems, and of those that are long enough to share out.
    struct Estimate {
        double total = 0;
        double shareable = 0;
    };
    Estimate estimate(double grain) const;
    /// Takes every system to be long until it has been timed again.
    void forget_costs();

private:
    static constexpr double unknown_cost = 1e6;
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    struct Node {
        Task* task;
        bool main_thread;
        bool commands;
        bool splittable = false;
        std::uint32_t dependencies = 0;
        std::vector<std::uint32_t> dependants;
        double cost = unknown_cost; // nanoseconds, over all threads
        double cost_per_row = 0;    // 0 until it has run

        // During a run
        double path_cost = 0; // of the costliest chain of tasks that starts here
        std::uint32_t waiting_for = 0;
        std::uint32_t slices = 0; // 0 until it has started
        std::uint32_t next_slice = 0;
        std::uint32_t leading_slices_done = 0;
        std::vector<bool> slice_done;
        std::int64_t spent = 0;
        bool done = false;

        bool enabled() const;
    };
    class Turn;

    void connect();
    void reset();
    bool work(ThreadPool::Lock& lock, unsigned thread) override { return work(lock, thread, none); }
    bool work(ThreadPool::Lock& lock, unsigned thread, std::uint32_t below);
    void start(ThreadPool::Lock& lock, unsigned thread, std::uint32_t index);
    std::uint32_t slices_for(const Node& node) const;
    void run_slice(ThreadPool::Lock& lock, unsigned thread, std::uint32_t index);
    void make_ready(std::uint32_t index);
    void call_for_help();
    void finish(std::uint32_t index, bool ran);
    void fail(std::uint32_t index, std::uint32_t slice, Failure failure);
    void end_run(ThreadPool::Lock& lock, std::uint32_t index);
    bool may_draw_ids(std::uint32_t index, std::uint32_t slice) const;

    std::span<const Task> tasks_;
    std::vector<Node> nodes_;                           // one for each task
    std::pair<std::uint32_t, std::size_t> tables_seen_; // the arrangement, and how many

    // During a run, under the pool's lock
    const Pass* pass_ = nullptr;
    ThreadPool* pool_ = nullptr;
    std::vector<std::uint32_t> ready_; // in serial order
    std::size_t unfinished_ = 0;
    unsigned waiting_for_ids_ = 0;
    std::array<std::uint32_t, 3> failed_at_{}; // the task, the system in it, and the slice
    Failure failure_;
};

} // namespace orrery::detail
