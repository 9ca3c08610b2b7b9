#include <orrery/app/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/replay/run_setup.hpp>

namespace orrery {

RunSetup RunSetup::of(App& app) {
    World& world = app.world();
    RunSetup setup{.seed = world.seed()};
    if (const Input* const state = world.try_resource<Input>()) setup.screen_size = state->screen_size();
    if (const Debug* const view = world.try_resource<Debug>()) setup.debug = view->enabled;
    for (const PipelineStep& step : world.pipeline())
        if (step.kind == PipelineStep::Kind::System && !world.enabled(world.find_system(step.system.name)))
            setup.disabled.emplace_back(step.system.name);
    return setup;
}

void RunSetup::apply(App& app) const {
    World& world = app.world();
    if (screen_size) app.import(input).world().resource<Input>().set_screen_size(*screen_size);
    if (seed) world.set_seed(*seed);
    if (Debug* const view = world.try_resource<Debug>(); view && debug) view->enabled = true;
    for (const std::string& name : disabled)
        if (const Entity system = world.find_system(name)) world.disable(system);
}

} // namespace orrery
