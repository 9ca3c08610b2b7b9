// Planning a world's frame, and running it.
#include "pipeline/ownership.hpp"
#include "pipeline/pipeline.hpp"
#include "probe/probed_run.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

/// How many fixed steps a frame of `dt` brings. What is left over stays in `remainder`.
std::uint32_t take_fixed_steps(double& remainder, double dt, const TimeSettings& settings) {
    const double tolerance = std::min(time_tolerance, settings.fixed_step / 4);
    const double due = std::floor((remainder + dt + tolerance) / settings.fixed_step);
    remainder = remainder + dt - due * settings.fixed_step;
    // Dropping a sliver keeps rounding from ever adding up to a step, but short frames must still add up.
    if (due > 0 && (remainder < tolerance || remainder >= settings.fixed_step)) remainder = 0;
    return static_cast<std::uint32_t>(std::min<double>(due, settings.max_fixed_steps));
}

} // namespace

Pipeline::Plan Pipeline::make_plan(bool start_only) {
    const std::vector<Placed> order = systems_.order();
    for (const auto& [system, phase] : order)
        if (!node(phase)) system->refuse("is in " + world_->describe(phase) + ", which is not a phase of this world");

    check_owners(systems_);

    Plan plan;
    const auto add = [&](const auto& self, const PhaseNode* after) -> void {
        for (const PhaseNode& node : phases_) {
            if (node.after != after) continue;
            std::vector<System*> entries;
            for (const auto& [system, phase] : order)
                if (phase == node.phase && !(start_only && system && system->had_start)) entries.push_back(system);
            const bool wanted =
                start_only ? node.built_in == OnStart && std::ranges::count(entries, nullptr) != std::ssize(entries)
                           : !entries.empty();
            if (wanted) plan.push_back({&node, Sequence(entries, true)});
            self(self, &node);
        }
    };
    add(add, nullptr);
    return plan;
}

void Pipeline::update_plan() {
    if (planned_revision_ == systems_.revision()) return;
    plan_.clear();
    systems_.sweep();
    plan_ = make_plan();
    planned_revision_ = systems_.revision();
}

void Pipeline::build() {
    if (runtime.depth != 0) throw Error("cannot start a frame while systems are running");
    update_plan();
    require_resources();
}

void Pipeline::require_resources() {
    // An OnStart system with the whole world is where resources are often made, so the later ones are checked after it.
    bool may_add_resources = false;
    for (PlannedPhase& phase : plan_) {
        const bool at_start = phase.node->built_in == OnStart;
        const bool skipped = !phase.node->runs() || (at_start && started_);
        phase.sequence.set_skipped(skipped);
        if (skipped) continue;
        may_add_resources = may_add_resources || (at_start && phase.sequence.has_whole_world_system());
        if (!may_add_resources) phase.sequence.require_resources(world_->database());
    }
}

void Pipeline::run(PlannedPhase& phase, std::uint64_t frame, double dt) {
    if (phase.node->runs())
        phase.sequence.run({*world_, runtime, frame, dt, phase.node->name});
    else
        leave_out({&phase, 1}, Turn::Outcome::PhaseDisabled);
}

void Pipeline::leave_out(std::span<const PlannedPhase> phases, Turn::Outcome why) const {
    if (runtime.probes.empty()) return;
    for (const auto& [node, sequence] : phases)
        detail::leave_out(sequence.systems(), runtime.probes, node->name,
                          node->runs() ? why : Turn::Outcome::PhaseDisabled);
}

// Each OnStart system succeeds once: those that others make run in a further round, and after an exception the one that
// threw and those after it run in the next frame.
void Pipeline::run_start(std::uint64_t frame, double dt) {
    starting_ = true;
    for (Plan round = make_plan(true); !round.empty(); round = make_plan(true)) {
        for (PlannedPhase& phase : round) {
            const auto had_turn_before = [&](std::string_view failed) {
                for (System* system : phase.sequence.systems()) {
                    if (system->name() == failed) break;
                    system->had_start = true;
                }
            };
            try {
                run(phase, frame, dt);
            } catch (const SystemError& error) {
                had_turn_before(error.system());
                throw;
            } catch (...) {
                had_turn_before({});
                throw;
            }
            had_turn_before({});
        }
    }
    started_ = true;
    starting_ = false;
    update_plan(); // so that the systems made at the start run in the first frame
    require_resources();
}

void Pipeline::run_fixed_steps(std::span<PlannedPhase> phases, std::uint64_t frame, double dt, TimeSettings settings) {
    const auto time = [this]() -> Time& { return world_->resource<Time>(); }; // a system may replace it
    const std::uint32_t steps = take_fixed_steps(time().fixed_remainder, dt, settings);
    if (phases.empty()) {
        time().fixed_steps += steps;
        return;
    }
    if (steps == 0) leave_out(phases, Turn::Outcome::NoFixedStep);
    const float frame_dt = std::exchange(time().dt, static_cast<float>(settings.fixed_step));
    time().in_fixed_step = true;
    const auto leave = [&] {
        time().dt = frame_dt;
        time().in_fixed_step = false;
    };
    try {
        for (std::uint32_t step = 0; step < steps; ++step) {
            ++time().fixed_steps;
            for (PlannedPhase& phase : phases) run(phase, frame, settings.fixed_step);
        }
    } catch (...) {
        leave();
        throw;
    }
    leave();
}

void Pipeline::progress(double dt) {
    build();
    if (runtime.observers.empty() && runtime.probes.empty()) [[likely]]
        run_frame(dt);
    else
        run_watched_frame(dt);
}

void Pipeline::run_watched_frame(double dt) {
    // By index, as one may add or remove another.
    const auto tell = [this](const auto& call) {
        for (std::size_t i = 0; i < runtime.observers.size(); ++i) call(*runtime.observers[i]);
    };
    tell([&](FrameObserver& observer) { observer.before_frame(dt); });
    try {
        as_step(runtime.probes, [] { return ProbeStep{}; }, [&] { run_frame(dt); });
    } catch (...) {
        tell([](FrameObserver& observer) { observer.after_frame(false); });
        throw;
    }
    tell([](FrameObserver& observer) { observer.after_frame(true); });
}

void Pipeline::run_frame(double dt) {
    const Running guard(*world_, "run a frame");
    const TimeSettings settings = world_->resource<TimeSettings>();
    dt = begin_frame(*world_, dt);
    const std::uint64_t frame = world_->time().frame;
    const auto first_from = [this](Phase phase) {
        return std::ranges::find_if(plan_,
                                    [&](const PlannedPhase& p) { return p.node->built_in.entity >= phase.entity; });
    };
    if (!started_)
        run_start(frame, dt);
    else if (!runtime.probes.empty())
        leave_out({plan_.begin(), first_from(OnLoad)}, Turn::Outcome::StartDone);

    const auto fixed = first_from(FixedUpdate);
    const auto after_fixed = first_from(OnValidate);
    for (auto phase = first_from(OnLoad); phase != fixed; ++phase) run(*phase, frame, dt);
    run_fixed_steps({fixed, after_fixed}, frame, dt, settings);
    for (auto phase = after_fixed; phase != plan_.end(); ++phase) run(*phase, frame, dt);
    runtime.events.trim(true);
}

const Pipeline::Plan& Pipeline::current_plan(Plan& spare) {
    if (planned_revision_ == systems_.revision()) return plan_;
    return spare = make_plan();
}

std::vector<PipelineStep> Pipeline::describe() {
    Plan spare;
    std::vector<PipelineStep> steps;
    for (const PlannedPhase& phase : current_plan(spare)) phase.sequence.describe(phase.node->name, steps);
    return steps;
}

SystemInfo Pipeline::describe(const System& system) {
    Plan spare;
    std::vector<PipelineStep> steps;
    for (const auto& [node, sequence] : current_plan(spare))
        if (std::ranges::count(sequence.systems(), &system) != 0) sequence.describe(node->name, steps);
    for (PipelineStep& step : steps)
        if (step.system.entity == system.entity) return std::move(step.system);
    return detail::describe(system, {});
}

Waits Pipeline::waits_of(const System& system) {
    Plan spare;
    for (const PlannedPhase& phase : current_plan(spare))
        if (std::ranges::count(phase.sequence.systems(), &system) != 0) return phase.sequence.waits_of(system);
    return {};
}

} // namespace orrery::detail
