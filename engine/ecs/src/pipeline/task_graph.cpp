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

bool TaskGraph::Node::enabled() const {
    return std::ranges::any_of(task->systems(), &System::enabled);
}

TaskGraph::TaskGraph(std::span<Task> tasks) : tasks_(tasks) {
    for (Task& task : tasks) {
        const bool commands =
            std::ranges::any_of(task.systems(), [](const System* s) { return s->declared().commands; });
        nodes_.push_back({&task, task.systems().front()->on_main_thread(), commands});
    }
    ready_.reserve(nodes_.size());
}

TaskGraph::Estimate TaskGraph::estimate(double grain) const {
    Estimate estimate;
    for (const Node& node : nodes_) {
        if (!node.enabled()) continue;
        estimate.total += node.cost;
        if (node.cost >= grain / 8) estimate.shareable += node.cost;
    }
    return estimate;
}

void TaskGraph::forget_costs() {
    for (Node& node : nodes_) node.cost = unknown_cost;
}

void TaskGraph::connect() {
    for (Node& node : nodes_) {
        const System& first = *node.task->systems().front();
        node.dependants.clear();
        node.splittable = first.splits_rows() && !reads_own_writes(first);
    }
    const auto dependencies = find_dependencies(tasks_);
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        nodes_[index].dependencies = static_cast<std::uint32_t>(dependencies[index].size());
        for (const std::uint32_t earlier : dependencies[index]) nodes_[earlier].dependants.push_back(index);
    }
}

void TaskGraph::reset() {
    for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
        double after = 0;
        for (const std::uint32_t dependant : node->dependants) after = std::max(after, nodes_[dependant].path_cost);
        node->path_cost = after + (node->enabled() ? node->cost : 0);
        node->waiting_for = node->dependencies;
        node->slices = node->next_slice = node->leading_slices_done = 0;
        node->spent = 0;
        node->done = false;
    }
    for (std::uint32_t index = 0; index < nodes_.size(); ++index)
        if (nodes_[index].dependencies == 0) ready_.push_back(index);
    unfinished_ = nodes_.size();
    failed_at_ = {none, none, none};
}

Failure TaskGraph::run(const Pass& pass) {
    // A new table can make two systems meet.
    const Database& database = pass.world.database();
    const std::pair tables(database.arrangement(), database.tables().size());
    if (std::exchange(tables_seen_, tables) != tables) connect();
    pass_ = &pass;
    pool_ = pass.runtime.pool.get();

    ThreadPool::Lock lock = pool_->lock();
    pool_->offer(*this);
    reset();
    while (unfinished_ != 0)
        if (!work(lock, 0) && !pool_->work(lock, 0)) pool_->wait(lock);
    pool_->withdraw(*this);

    return std::exchange(failure_, {});
}

bool TaskGraph::work(ThreadPool::Lock& lock, unsigned thread, std::uint32_t below) {
    const auto last = std::ranges::lower_bound(ready_, below);
    const auto is_main = [this](std::uint32_t index) { return nodes_[index].main_thread; };
    auto chosen = thread == 0 ? std::find_if(ready_.begin(), last, is_main) : last;
    if (chosen == last) chosen = std::find_if_not(ready_.begin(), last, is_main);
    if (chosen == last) return false;

    const std::uint32_t index = *chosen;
    if (nodes_[index].slices != 0) {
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
        cost += nodes_[index].path_cost;
        if (cost >= pass_->runtime.grain / 2) {
            pool_->wake(1); // which calls the next in its turn
            return;
        }
    }
}

std::uint32_t TaskGraph::slices_for(const Node& node) const {
    if (!node.splittable) return 1;
    const std::size_t rows = node.task->rows();
    const auto most = static_cast<double>(std::min(rows, slices_per_thread * pool_->threads()));
    const double cost = static_cast<double>(rows) * (node.cost_per_row > 0 ? node.cost_per_row : assumed_row_cost);
    const double grain = pass_->runtime.grain;
    return static_cast<std::uint32_t>(cost >= most * grain ? most : std::max(1.0, cost / grain));
}

void TaskGraph::start(ThreadPool::Lock& lock, unsigned thread, std::uint32_t index) {
    Node& node = nodes_[index];
    if (index > failed_at_[0]) return finish(index, false);

    lock.unlock();
    std::uint32_t slices = 0;
    Failure failure;
    const std::int64_t begin = now();
    if (node.task->start(*pass_, failure)) {
        slices = slices_for(node);
        node.task->split(slices);
        node.slice_done.assign(slices, false);
    }
    node.spent = now() - begin;
    ThreadPool::relock(lock);

    if (failure) fail(index, 0, std::move(failure));
    if (slices == 0) return finish(index, false);
    node.slices = slices;
    make_ready(index);
    if (slices > 1) pool_->wake(slices - 1);
    run_slice(lock, thread, index);
}

void TaskGraph::run_slice(ThreadPool::Lock& lock, unsigned thread, std::uint32_t index) {
    Node& node = nodes_[index];
    const std::uint32_t slice = node.next_slice++;
    if (node.next_slice == node.slices) std::erase(ready_, index);

    lock.unlock();
    Turn turn(*this, thread, index, slice);
    const std::int64_t begin = now();
    Failure failure = node.task->run_slice(*pass_, thread, slice, &turn);
    const std::int64_t spent = now() - begin - turn.waited;
    ThreadPool::relock(lock);

    if (failure) fail(index, slice, std::move(failure));
    node.spent += spent;
    node.slice_done[slice] = true;
    while (node.leading_slices_done < node.slices && node.slice_done[node.leading_slices_done])
        ++node.leading_slices_done;
    if (node.leading_slices_done == node.slices)
        end_run(lock, index);
    else if (waiting_for_ids_ != 0)
        pool_->wake(0);
}

void TaskGraph::end_run(ThreadPool::Lock& lock, std::uint32_t index) {
    // A task after the one that failed keeps nothing that it published.
    const System* const failed = index > failed_at_[0]    ? nodes_[index].task->systems().front()
                                 : index == failed_at_[0] ? failure_.system
                                                          : nullptr;
    lock.unlock();
    nodes_[index].task->finish(failed);
    ThreadPool::relock(lock);
    finish(index, true);
}

void TaskGraph::make_ready(std::uint32_t index) {
    ready_.insert(std::ranges::lower_bound(ready_, index), index);
}

void TaskGraph::finish(std::uint32_t index, bool ran) {
    Node& node = nodes_[index];
    node.done = true;
    // A system that was not due will be again, so its cost fades rather than drops.
    const auto spent = static_cast<double>(node.spent);
    node.cost = !ran && std::ranges::any_of(node.task->systems(), &System::held_back)
                    ? std::max(spent, node.cost * 63 / 64)
                    : spent;
    if (ran && node.splittable) node.cost_per_row = spent / static_cast<double>(node.task->rows());

    bool main_thread_is_needed = --unfinished_ == 0;
    for (const std::uint32_t dependant : node.dependants) {
        if (--nodes_[dependant].waiting_for != 0) continue;
        make_ready(dependant);
        main_thread_is_needed = main_thread_is_needed || nodes_[dependant].main_thread;
    }
    if (main_thread_is_needed || waiting_for_ids_ != 0) pool_->wake(0);
}

void TaskGraph::fail(std::uint32_t index, std::uint32_t slice, Failure failure) {
    const std::span<System* const> systems = nodes_[index].task->systems();
    const std::array place{
        index, static_cast<std::uint32_t>(std::ranges::find(systems, failure.system) - systems.begin()), slice};
    if (place >= failed_at_) return;
    failed_at_ = place;
    failure_ = std::move(failure);
}

bool TaskGraph::may_draw_ids(std::uint32_t index, std::uint32_t slice) const {
    const auto may_still_draw = [](const Node& node) { return !node.done && node.commands; };
    return nodes_[index].leading_slices_done == slice &&
           std::none_of(nodes_.begin(), nodes_.begin() + index, may_still_draw);
}

} // namespace orrery::detail
