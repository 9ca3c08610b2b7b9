// Filling the packet outside a frame: after a load, a restore or an edit.
#include "showing.hpp"

#include <orrery/app/input.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/inspect.hpp>
#include <orrery/view.hpp>

#include <algorithm>

namespace orrery {
namespace {

void run_in_order(World& world, std::vector<Entity> systems) {
    // In a frame's order: what finishes the packet is registered before much of what fills it.
    const std::vector<PipelineStep> steps = world.pipeline();
    std::ranges::stable_sort(systems, {}, [&](Entity system) {
        return std::ranges::find(steps, system, [](const PipelineStep& step) { return step.system.entity; });
    });
    for (const Entity system : systems)
        if (world.alive(system) && world.enabled(system) && world.can_run(system)) world.run(system);
}

// A later load is left to the next run of these systems: running them twice in a frame would apply its input twice.
void show_loaded(World& world) {
    if (world.time().frame != 0) return;
    const auto& showing = world.resource<view::Showing>();
    std::vector<Entity> systems = showing.systems;
    systems.append_range(showing.only_on_load);
    run_in_order(world, std::move(systems));
}

/// While it lives, the last frame's input is out of sight.
class ShowingAgain {
public:
    explicit ShowingAgain(World& world) : world_(world) {
        if (Input* const state = world.try_resource<Input>()) input_ = std::exchange(*state, state->at_rest());
        world.resource<view::Showing>().again = true;
    }
    ShowingAgain(const ShowingAgain&) = delete;
    ~ShowingAgain() {
        world_.resource<view::Showing>().again = false;
        if (input_) world_.resource<Input>() = *std::move(input_);
    }

private:
    World& world_;
    std::optional<Input> input_;
};

void show_restored(App& app, Restored from) {
    if (from != Restored::FromFile) return;
    try {
        show_world(app);
    } catch (const std::exception& error) {
        log::warning("the restored game cannot be shown before its next frame: {}", error.what());
    }
}

} // namespace

void view::add_showing(App& app) {
    app.world().emplace_resource<Showing>();
    app.world().name_resource<Showing>("showing");
    SavedState::of(app).after_restore([&app](Restored from) { show_restored(app, from); });
    app.run_after_load(app.system<show_loaded>("ShowLoaded").manual());
}

void show_on_load(App& app, Entity system) {
    app.import(view_core);
    app.world().resource<view::Showing>().systems.push_back(system);
}

void show_world(App& app) {
    World& world = app.world();
    const auto* const showing = world.try_resource<view::Showing>();
    if (!showing) return;
    const ShowingAgain again(world);
    run_in_order(world, showing->systems);
}

} // namespace orrery
