#include "probe/probed_run.hpp"

#include "pipeline/clock.hpp"
#include "pipeline/ownership.hpp"

#include <orrery/ecs/world.hpp>

namespace orrery::detail {
namespace {

/// Between a system's calls the storage is unlocked, so that a probe can read it, but its rows must stay where they
/// are.
class RowsHeld {
public:
    explicit RowsHeld(Database& database) : database_(&database) { database.begin_loop(); }
    RowsHeld(const RowsHeld&) = delete;
    RowsHeld& operator=(const RowsHeld&) = delete;
    ~RowsHeld() noexcept(false) { database_->end_loop(); }

private:
    Database* database_;
};

template <class F>
auto while_locked(Database& database, const F& work) {
    const StorageLock lock(database);
    return work();
}

// The runs are asked for anew each time, since a probe that inspects the system has them worked out again.
void call_by_table(const System& system, Database& database, const OpenStep& step) {
    std::vector<ComponentId> components;
    std::vector<Entity> gathered;
    for (std::size_t first = 0, count = 0; first < system.runs().size(); first += count) {
        const std::span<const Run> left = system.runs().subspan(first);
        const Table& table = *left.front().table;
        count = 1;
        while (system.form() == SystemForm::PerEntity && count < left.size() && left[count].table == &table) ++count;

        components.clear();
        for (const Column& column : table.columns()) components.push_back(column.component().id);
        std::span<const Entity> entities(table.entities() + left.front().begin, table.entities() + left.front().end);
        if (count > 1) {
            gathered.clear();
            for (const Run& run : left.first(count))
                gathered.insert(gathered.end(), run.entities + run.begin, run.entities + run.end);
            entities = gathered;
        }
        const TableCall call{table.id(), components, entities, count == left.size()};
        step.tell(&FrameProbe::before_call, call);
        while_locked(database, [&] { system.call(system.call_for(0), system.runs().subspan(first, count)); });
        step.tell(&FrameProbe::after_call, call);
    }
}

template <class Start>
bool run_in_parts(System& system, const Pass& pass, const OpenStep& step, const Start& start) {
    Database& database = pass.world.database();
    const RowsHeld held(database);
    if (!while_locked(database, start)) return false;
    if (!system.rows()) {
        while_locked(database, [&] { system.run(pass); });
        return true;
    }
    const std::int64_t begin = now();
    try {
        call_by_table(system, database, step);
    } catch (...) {
        while_locked(database, [&] { system.finish(false); });
        throw;
    }
    while_locked(database, [&] { system.finish(true); });
    if (pass.runtime.tracer) pass.trace(system.name(), 0, begin, system.rows()->rows());
    return true;
}

} // namespace

void run_probed(System& system, const Pass& pass, bool by_hand) {
    if (system.removed) return;
    OpenStep step(pass.runtime.probes, {ProbeStep::Kind::System, system.name(), system.entity, pass.phase});
    const auto start = [&] { return by_hand ? system.start_by_hand(pass) : system.start(pass); };
    bool ran = false;
    if (system.form() == SystemForm::WholeWorld) {
        const OwnerGuard guard(pass.world.database(), system);
        ran = start();
        if (ran) system.run(pass);
    } else {
        ran = run_in_parts(system, pass, step, start);
    }
    if (ran)
        step.turn = {Turn::Outcome::Ran, system.rows() ? system.rows()->rows() : 0};
    else
        step.turn = by_hand ? Turn{Turn::Outcome::NoRows} : system.why_skipped();
}

Failure run_probed(std::span<System* const> systems, const Pass& pass) {
    for (System* system : systems) {
        try {
            run_probed(*system, pass, false);
        } catch (...) {
            return {system, std::current_exception()};
        }
    }
    return {};
}

void leave_out(std::span<System* const> systems, const Probes& probes, std::string_view phase, Turn::Outcome why) {
    for (const System* system : systems)
        for (std::size_t i = 0; i < probes.size() && !system->removed; ++i)
            probes[i]->left_out({ProbeStep::Kind::System, system->name(), system->entity, phase}, {why});
}

} // namespace orrery::detail
