#include "pipeline/sequence.hpp"

#include "pipeline/clock.hpp"
#include "pipeline/conflicts.hpp"
#include "pipeline/ownership.hpp"
#include "probe/probed_run.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

using Kind = PipelineStep::Kind;

/// Why `system` must see the commands of one of `earlier`; empty if it need not. One with the whole world may use all.
std::string reason_to_sync(std::span<System* const> earlier, const System& system) {
    for (const System* other : earlier) {
        for (const Component* component : other->declared().defers) {
            if (system.form() == SystemForm::WholeWorld ||
                std::ranges::count(system.declared().components, component, &ComponentUse::component) != 0)
                return system.name() + " uses " + component->name + ", which the commands of " + other->name() +
                       " change";
        }
    }
    return {};
}

Failure apply_commands(std::span<System* const> systems, const Pass& pass) {
    if (std::ranges::none_of(systems, &System::has_queued_commands)) return {};
    const std::int64_t begin = pass.runtime.tracer ? now() : 0;
    Failure first;
    for (System* system : systems) {
        if (!system->has_queued_commands()) continue;
        try {
            system->running = true; // a queued call must not run it by hand, into the buffer being applied
            as_step(
                pass.runtime.probes,
                [&] { return ProbeStep{ProbeStep::Kind::Commands, system->name(), system->entity, pass.phase}; },
                [&] {
                    const OwnerGuard guard(pass.world.database(), *system);
                    system->apply_commands();
                });
        } catch (...) {
            system->discard_commands(); // there are some only if a probe threw
            if (!first) first = {system, std::current_exception()};
        }
        system->running = false;
    }
    if (pass.runtime.tracer && begin != 0) pass.trace("Sync", 0, begin, 0);
    return first;
}

/// Runs a system that is in no stage.
Failure run_alone(System& system, const Pass& pass, bool by_hand) {
    const auto start = [&] { return by_hand ? system.start_by_hand(pass) : system.start(pass); };
    Failure failure;
    system.running = true;
    try {
        if (!pass.runtime.probes.empty()) [[unlikely]] {
            run_probed(system, pass, by_hand);
        } else if (system.form() == SystemForm::WholeWorld) {
            const OwnerGuard guard(pass.world.database(), system);
            if (start()) system.run(pass);
        } else {
            const StorageLock lock(pass.world.database());
            if (start()) system.run(pass);
        }
    } catch (...) {
        failure = {&system, std::current_exception()};
    }
    system.running = false;
    Publisher::announce(system.declared().publishers, pass.runtime.events);
    return failure;
}

} // namespace

Sequence::Sequence(std::span<System* const> entries, bool declared_syncs) {
    std::vector<System*> staged;
    std::vector<System*> with_commands;
    const auto end_stage = [&] {
        if (!staged.empty()) steps_.push_back({Kind::System, std::make_unique<Stage>(std::exchange(staged, {}))});
    };
    const auto sync = [&](Kind kind, std::string reason) {
        end_stage();
        steps_.push_back({kind, nullptr, nullptr, std::exchange(with_commands, {}), std::move(reason)});
    };

    for (System* system : entries) {
        if (!system) {
            sync(Kind::FlushSync, "flush()");
            continue;
        }
        if (declared_syncs)
            if (std::string reason = reason_to_sync(with_commands, *system); !reason.empty())
                sync(Kind::DeclaredSync, std::move(reason));

        systems_.push_back(system);
        if (system->declared().commands) with_commands.push_back(system);
        if (system->form() == SystemForm::WholeWorld) {
            end_stage();
            steps_.push_back({Kind::System, nullptr, system});
        } else {
            staged.push_back(system);
        }
    }
    sync(Kind::EndSync, declared_syncs ? "the end of the phase" : "the end of the schedule");
}

void Sequence::require_resources(const Database& database) {
    if (checked_version_ == database.resource_version()) return;
    for (const System* system : systems_)
        if (system->enabled) system->require_resources();
    // Otherwise a disabled one lacks a resource, and could be enabled at any time.
    if (std::ranges::none_of(systems_, &System::missing_resource)) checked_version_ = database.resource_version();
}

void Sequence::set_skipped(bool skipped) {
    if (std::exchange(skipped_, skipped) == skipped) return;
    for (System* system : systems_) system->phase_is_skipped = skipped;
}

bool Sequence::has_whole_world_system() const {
    return std::ranges::any_of(steps_, [](const Step& step) { return step.whole_world != nullptr; });
}

// They were there as the frame began, but code with the whole world may since have removed one, or enabled a system.
Failure Sequence::check_resources(const Step& step, const Database& database) const {
    if (checked_version_ == database.resource_version()) [[likely]]
        return {};
    const std::span<System* const> systems = step.stage ? step.stage->systems() : std::span(&step.whole_world, 1);
    for (System* system : systems)
        if (const Resource* const missing = system->enabled ? system->missing_resource() : nullptr)
            return {system, std::make_exception_ptr(Error("the world has no resource " + missing->name))};
    return {};
}

void Sequence::run(const Pass& pass) {
    for (auto step = steps_.begin(); step != steps_.end(); ++step) {
        if (step->kind != Kind::System) {
            if (const Failure failure = apply_commands(step->systems, pass)) failure.raise();
            deliver_events(pass.world);
            continue;
        }
        System* const alone = step->whole_world;
        Failure failure = check_resources(*step, pass.world.database());
        if (!failure) failure = alone ? run_alone(*alone, pass, false) : step->stage->run(pass);
        if (!failure) continue;
        settle_after(failure, *std::find_if(step, steps_.end(), [](const Step& s) { return s.kind != Kind::System; }),
                     pass);
        failure.raise();
    }
}

void Sequence::settle_after(const Failure& failure, const Step& sync, const Pass& pass) const {
    const auto place = [this](const System* system) { return std::ranges::find(systems_, system); };
    std::vector<System*> finished;
    for (System* system : sync.systems) {
        if (place(system) < place(failure.system))
            finished.push_back(system);
        else
            system->discard_commands();
    }
    apply_commands(finished, pass); // an error in these would only hide the one that ended the frame
}

void Sequence::describe(const std::string& phase, std::vector<PipelineStep>& out) const {
    for (const Step& step : steps_) {
        if (step.whole_world) {
            out.push_back({Kind::System, phase, detail::describe(*step.whole_world, phase)});
        } else if (step.stage) {
            const std::span<System* const> systems = step.stage->systems();
            const auto dependencies = find_dependencies(systems);
            for (std::size_t i = 0; i < systems.size(); ++i) {
                SystemInfo info = detail::describe(*systems[i], phase);
                for (const std::uint32_t earlier : dependencies[i]) info.waits_for.push_back(systems[earlier]->name());
                for (const System* other : step.stage->task_of(*systems[i]).systems())
                    if (other != systems[i]) info.fused_with.push_back(other->name());
                out.push_back({Kind::System, phase, std::move(info)});
            }
        } else {
            out.push_back({step.kind, phase, {}, step.reason});
        }
    }
}

Waits Sequence::waits_of(const System& system) const {
    Waits waits;
    for (const Step& step : steps_) {
        if (step.whole_world == &system) break;
        if (!step.stage) {
            waits.whole_world_system = step.whole_world ? step.whole_world->name() : "";
            waits.sync_point = step.reason;
            continue;
        }
        const std::span<System* const> systems = step.stage->systems();
        const auto place = static_cast<std::size_t>(std::ranges::find(systems, &system) - systems.begin());
        if (place == systems.size()) {
            waits = {};
            continue;
        }
        const auto dependencies = find_dependencies(systems.first(place + 1));
        for (const std::uint32_t earlier : dependencies.back())
            waits.systems.push_back(explain_conflict(*systems[earlier], system));
        break;
    }
    return waits;
}

void run_by_hand(System& system, const Pass& pass) {
    if (system.running) system.refuse("cannot be run by hand while it is running");
    if (system.has_queued_commands()) system.refuse("cannot be run by hand while its commands wait for a sync point");
    system.require_resources();

    System* const one = &system;
    Failure failure = run_alone(system, pass, true);
    if (failure)
        system.discard_commands();
    else
        failure = apply_commands({&one, 1}, pass);
    if (failure) failure.raise();
    if (pass.runtime.depth != 1) return;
    deliver_events(pass.world);
    pass.runtime.events.trim(false);
}

} // namespace orrery::detail
