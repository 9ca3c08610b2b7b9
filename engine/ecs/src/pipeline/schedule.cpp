#include "pipeline/ownership.hpp"
#include "pipeline/sequence.hpp"
#include "pipeline/system_list.hpp"

#include <orrery/ecs/schedule.hpp>
#include <orrery/ecs/world.hpp>

#include <optional>

namespace orrery {

struct Schedule::State {
    /// Binds the systems that are new, or all if the world is another, and plans again if anything changed.
    void update(World& target) {
        if (executing) throw Error("a schedule cannot be built or executed while it is executing");
        target.database().require_unlocked("build a schedule");
        if (world.lock() != target.runtime().lifetime) {
            world = target.runtime().lifetime;
            bound = 0;
            systems.touch();
        }
        if (planned_revision == systems.revision()) return;

        sequence.reset();
        const std::vector<detail::System*> all = systems.systems();
        for (; bound < all.size(); ++bound) all[bound]->bind(target);
        for (const detail::System* system : all)
            if (system->options().names_phase || system->options().manual)
                system->refuse("is in a Schedule, which has no phases and no manual systems");

        detail::check_owners(systems);

        std::vector<detail::System*> entries;
        for (const detail::Placed& placed : systems.order()) entries.push_back(placed.system);
        sequence.emplace(entries, false);
        planned_revision = systems.revision();
    }

    void run(World& target, double dt) {
        executing = true;
        try {
            sequence->run({target, target.runtime(), target.time().frame, dt, {}});
        } catch (...) {
            executing = false;
            throw;
        }
        executing = false;
    }

    detail::SystemList systems;
    std::weak_ptr<const void> world;
    std::size_t bound = 0; // how many of the systems are bound to that world
    std::optional<detail::Sequence> sequence;
    std::uint64_t planned_revision = 0;
    bool executing = false;
};

Schedule::Schedule() : state_(new State) {}

Schedule::Schedule(Schedule&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}

Schedule& Schedule::operator=(Schedule&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
}

Schedule::~Schedule() {
    delete state_;
}

SystemBuilder Schedule::add_system(std::string_view name, detail::SystemFunction function) {
    return SystemBuilder(state_->systems.add(name, std::move(function)));
}

void Schedule::flush() {
    state_->systems.add_flush(OnUpdate);
}

void Schedule::build(World& world) {
    state_->update(world);
    state_->sequence->require_resources(world.database());
}

void Schedule::execute(World& world) {
    const detail::Running guard(world, "execute a schedule");
    build(world);
    state_->run(world, world.time().dt);
    if (world.runtime().depth == 1) world.runtime().events.trim(true);
}

void Schedule::execute(World& world, double dt) {
    if (world.runtime().depth != 0)
        throw Error("cannot start a frame while systems are running: execute the schedule without a dt");
    const detail::Running guard(world, "execute a schedule");
    build(world);
    detail::as_step(
        world.runtime().probes, [] { return ProbeStep{}; },
        [&] { state_->run(world, detail::begin_frame(world, dt)); });
    world.runtime().events.trim(true);
}

std::vector<PipelineStep> Schedule::steps(World& world) {
    state_->update(world);
    std::vector<PipelineStep> all;
    state_->sequence->describe({}, all);
    return all;
}

} // namespace orrery
