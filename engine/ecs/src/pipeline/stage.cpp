#include "pipeline/stage.hpp"

#include "pipeline/clock.hpp"
#include "pipeline/conflicts.hpp"
#include "probe/probed_run.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// Reading the clock costs as much as several small systems, so a steady stage is timed only this often.
constexpr std::uint32_t runs_between_timings = 8;
constexpr std::uint64_t no_version = ~std::uint64_t{0};

} // namespace

Stage::Stage(std::vector<System*> systems)
    : systems_(std::move(systems)), tasks_(make_tasks(systems_)), graph_(tasks_) {
    for (const System* system : systems_)
        if (!system->declared().publishers.empty()) publishers_.push_back(system);
    for (const Task& task : tasks_) alone_.push_back(task.systems().size() == 1 ? task.systems().front() : nullptr);
    can_share_ = std::ranges::any_of(systems_, &System::splits_rows) ||
                 (systems_.size() > 1 && !std::ranges::all_of(systems_, &System::on_main_thread));
    paced_ = std::ranges::any_of(systems_, &System::paced);
}

const Task& Stage::task_of(const System& system) const {
    return *std::ranges::find_if(tasks_,
                                 [&](const Task& task) { return std::ranges::count(task.systems(), &system) != 0; });
}

Failure Stage::run(const Pass& pass) {
    Failure failure = pass.runtime.probes.empty() ? run_somehow(pass) : run_probed(systems_, pass);
    for (const System* system : publishers_) Publisher::announce(system->declared().publishers, pass.runtime.events);
    return failure;
}

Failure Stage::run_somehow(const Pass& pass) {
    Database& database = pass.world.database();
    const StorageLock lock(database);
    if (!can_share_ || pass.runtime.pool->threads() == 1) return run_in_order(pass);
    if (share_ || pass.runtime.grain == 0) return run_on_pool(pass);

    const bool steady = !paced_ && std::exchange(version_seen_, database.version()) == database.version();
    if (steady && ++untimed_runs_ < runs_between_timings) return run_in_order(pass);
    return run_in_order_timed(pass);
}

Failure Stage::run_in_order(const Pass& pass) {
    const std::uint64_t version = pass.world.database().version();
    const std::uint64_t steady_version = pass.runtime.tracer ? no_version : version;
    const double dt = pass.dt;
    for (System* const& system : alone_) {
        if (!system) [[unlikely]] {
            if (Failure failure = tasks_[static_cast<std::size_t>(&system - alone_.data())].run(pass)) return failure;
            continue;
        }
        try {
            // The common case, kept short for the sake of systems that take nanoseconds.
            if (system->run_again(steady_version, dt) || !system->start(pass)) continue;
            system->note_if_steady(version);
            system->run(pass);
        } catch (...) {
            return {system, std::current_exception()};
        }
    }
    return {};
}

Failure Stage::run_in_order_timed(const Pass& pass) {
    untimed_runs_ = 0;
    const std::int64_t begin = now();
    Failure failure = run_in_order(pass);
    if (static_cast<double>(now() - begin) > 1.5 * expected_ + pass.runtime.grain) {
        // Something has grown, and the next run finds out what.
        graph_.forget_costs();
        share_ = true;
    }
    return failure;
}

Failure Stage::run_on_pool(const Pass& pass) {
    Failure failure = graph_.run(pass);
    const TaskGraph::Estimate estimate = graph_.estimate(pass.runtime.grain);
    expected_ = estimate.total;
    share_ = estimate.shareable >= 2 * pass.runtime.grain;
    return failure;
}

} // namespace orrery::detail
