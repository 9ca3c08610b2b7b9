#include "pipeline/task_graph.hpp"

#include "pipeline/clock.hpp"
#include "pipeline/conflicts.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// More slices than threads even out rows that differ in cost, and threads that start late.
constexpr std::size_t slices_per_thread = 8;
/// Nanoseconds a row, for a system that has not run yet.
constexpr double assumed_row_cost = 50;

} // namespace

/// Holds a slice that asks for an entity id until all before it in serial order that could draw one are done.
///
/// Meanwhile its thread runs earlier tasks, and only those. So the earliest unfinished slice is never held, and is
/// never buried on the stack of a thread that is: there is no deadlock.
class TaskGraph::Turn final : public IdGate {
public:
    Turn(TaskGraph& graph, unsigned thread, std::uint32_t index, std::uint32_t slice)
        : graph_(&graph), thread_(thread), index_(index), slice_(slice) {}

    void wait_for_turn() override {
        const std::int64_t begin = now();
        ThreadPool::Lock lock = graph_->pool_->lock();
        ++graph_->waiting_for_ids_;
        while (!graph_->may_draw_ids(index_, slice_))
            if (!graph_->work(lock, thread_, index_)) graph_->pool_->wait(lock);
        --graph_->waiting_for_ids_;
        waited = now() - begin;
    }

    std::int64_t waited = 0;

private:
    TaskGraph* graph_;
    unsigned thread_;
    std::uint32_t index_;
    std::uint32_t slice_;
};

TaskGraph::TaskGraph(std::span<System* const> systems) {
    for (System* system : systems) tasks_.push_back({system, system->on_main_thread()});
    ready_.reserve(tasks_.size());
}

TaskGraph::Estimate TaskGraph::estimate(double grain) const {
    Estimate estimate;
    for (const Task& task : tasks_) {
        if (!task.system->enabled) continue;
        estimate.total += task.cost;
        if (task.cost >= grain / 8) estimate.shareable += task.cost;
    }
    return estimate;
}

void TaskGraph::forget_costs() {
    for (Task& task : tasks_) task.cost = unknown_cost;
}

void TaskGraph::connect() {
    std::vector<System*> systems;
    for (Task& task : tasks_) {
        systems.push_back(task.system);
        task.dependants.clear();
        task.splittable = task.system->splits_rows() && !reads_own_writes(*task.system);
    }
    const auto dependencies = find_dependencies(systems);
    for (std::uint32_t index = 0; index < tasks_.size(); ++index) {
        tasks_[index].dependencies = static_cast<std::uint32_t>(dependencies[index].size());
        for (const std::uint32_t earlier : dependencies[index]) tasks_[earlier].dependants.push_back(index);
    }
}

void TaskGraph::reset() {
    for (auto task = tasks_.rbegin(); task != tasks_.rend(); ++task) {
        double after = 0;
        for (const std::uint32_t dependant : task->dependants) after = std::max(after, tasks_[dependant].path_cost);
        task->path_cost = after + (task->system->enabled ? task->cost : 0);
        task->waiting_for = task->dependencies;
        task->slices = task->next_slice = task->leading_slices_done = 0;
        task->spent = 0;
        task->done = false;
    }
    for (std::uint32_t index = 0; index < tasks_.size(); ++index)
        if (tasks_[index].dependencies == 0) ready_.push_back(index);
    unfinished_ = tasks_.size();
    failed_at_ = {none, none};
}

Failure TaskGraph::run(const Pass& pass) {
    // A new table can make two systems meet.
    const std::size_t tables = pass.world.database().tables().size();
    if (std::exchange(tables_seen_, tables) != tables) connect();
    pass_ = &pass;
    pool_ = pass.runtime.pool.get();

    ThreadPool::Lock lock = pool_->lock();
    pool_->offer(*this);
    reset();
    while (unfinished_ != 0)
        if (!work(lock, 0) && !pool_->work(lock, 0)) pool_->wait(lock);
    pool_->withdraw(*this);

    if (!error_) return {};
    return {tasks_[failed_at_.first].system, std::exchange(error_, nullptr)};
}

bool TaskGraph::work(ThreadPool::Lock& lock, unsigned thread, std::uint32_t below) {
    const auto last = std::ranges::lower_bound(ready_, below);
    const auto is_main = [this](std::uint32_t index) { return tasks_[index].main_thread; };
    auto chosen = thread == 0 ? std::find_if(ready_.begin(), last, is_main) : last;
    if (chosen == last) chosen = std::find_if_not(ready_.begin(), last, is_main);
    if (chosen == last) return false;

    const std::uint32_t index = *chosen;
    if (tasks_[index].slices != 0) {
        run_slice(lock, thread, index);
    } else {
        ready_.erase(chosen);
        call_for_help();
        start(lock, thread, index);
    }
    return true;
}

// Short tasks are left for whichever thread is next done: fetching another would take longer than they do.
void TaskGraph::call_for_help() {
    double cost = 0;
    for (const std::uint32_t index : ready_) {
        cost += tasks_[index].path_cost;
        if (cost >= pass_->runtime.grain / 2) {
            pool_->wake(1); // which calls the next in its turn
            return;
        }
    }
}

std::uint32_t TaskGraph::slices_for(const Task& task) const {
    if (!task.splittable) return 1;
    const std::size_t rows = task.system->rows()->rows();
    const auto most = static_cast<double>(std::min(rows, slices_per_thread * pool_->threads()));
    const double cost = static_cast<double>(rows) * (task.cost_per_row > 0 ? task.cost_per_row : assumed_row_cost);
    const double grain = pass_->runtime.grain;
    return static_cast<std::uint32_t>(cost >= most * grain ? most : std::max(1.0, cost / grain));
}

void TaskGraph::start(ThreadPool::Lock& lock, unsigned thread, std::uint32_t index) {
    Task& task = tasks_[index];
    if (index > failed_at_.first) return finish(index, false);

    lock.unlock();
    std::uint32_t slices = 0;
    std::exception_ptr error;
    const std::int64_t begin = now();
    try {
        if (task.system->start(*pass_)) {
            const std::uint32_t count = slices_for(task);
            task.system->split(count);
            task.slice_done.assign(count, false);
            slices = count;
        }
    } catch (...) {
        error = std::current_exception();
    }
    task.spent = now() - begin;
    ThreadPool::relock(lock);

    if (error) fail(index, 0, std::move(error));
    if (slices == 0) return finish(index, false);
    task.slices = slices;
    make_ready(index);
    if (slices > 1) pool_->wake(slices - 1);
    run_slice(lock, thread, index);
}

void TaskGraph::run_slice(ThreadPool::Lock& lock, unsigned thread, std::uint32_t index) {
    Task& task = tasks_[index];
    const std::uint32_t slice = task.next_slice++;
    if (task.next_slice == task.slices) std::erase(ready_, index);

    lock.unlock();
    Turn turn(*this, thread, index, slice);
    std::exception_ptr error;
    const std::int64_t begin = now();
    try {
        const std::size_t rows = task.system->run_slice(slice, turn);
        if (pass_->runtime.tracer) pass_->trace(task.system->name(), thread, begin, rows);
    } catch (...) {
        error = std::current_exception();
    }
    const std::int64_t spent = now() - begin - turn.waited;
    ThreadPool::relock(lock);

    if (error) fail(index, slice, std::move(error));
    task.spent += spent;
    task.slice_done[slice] = true;
    while (task.leading_slices_done < task.slices && task.slice_done[task.leading_slices_done])
        ++task.leading_slices_done;
    if (task.leading_slices_done == task.slices)
        finish(index, true);
    else if (waiting_for_ids_ != 0)
        pool_->wake(0);
}

void TaskGraph::make_ready(std::uint32_t index) {
    ready_.insert(std::ranges::lower_bound(ready_, index), index);
}

void TaskGraph::finish(std::uint32_t index, bool ran) {
    Task& task = tasks_[index];
    task.done = true;
    // A system that was not due will be again, so its cost fades rather than drops.
    const auto spent = static_cast<double>(task.spent);
    task.cost = !ran && task.system->held_back() ? std::max(spent, task.cost * 63 / 64) : spent;
    if (ran && task.splittable) task.cost_per_row = spent / static_cast<double>(task.system->rows()->rows());

    bool main_thread_is_needed = --unfinished_ == 0;
    for (const std::uint32_t dependant : task.dependants) {
        if (--tasks_[dependant].waiting_for != 0) continue;
        make_ready(dependant);
        main_thread_is_needed = main_thread_is_needed || tasks_[dependant].main_thread;
    }
    if (main_thread_is_needed || waiting_for_ids_ != 0) pool_->wake(0);
}

void TaskGraph::fail(std::uint32_t index, std::uint32_t slice, std::exception_ptr error) {
    if (std::pair(index, slice) >= failed_at_) return;
    failed_at_ = {index, slice};
    error_ = std::move(error);
}

bool TaskGraph::may_draw_ids(std::uint32_t index, std::uint32_t slice) const {
    const auto may_still_draw = [](const Task& task) { return !task.done && task.system->declared().commands; };
    return tasks_[index].leading_slices_done == slice &&
           std::none_of(tasks_.begin(), tasks_.begin() + index, may_still_draw);
}

} // namespace orrery::detail
