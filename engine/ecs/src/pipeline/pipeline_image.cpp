// The clock, and the state of systems and phases, in an image of their world.
#include "pipeline/pipeline.hpp"

#include <orrery/ecs/detail/world_image.hpp>
#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {

void Pipeline::save(PipelineImage& image) const {
    image.time = world_->time();
    image.time_settings = world_->resource<TimeSettings>();
    image.seed = runtime.seed;
    image.started = started_;
    image.systems.clear();
    for (const System* system : systems_.systems()) system->save(image.systems);
    image.disabled_phases.clear();
    for (const PhaseNode& phase : phases_)
        if (!phase.enabled) image.disabled_phases.push_back(phase.name);
}

void Pipeline::match_start(const PipelineImage& image) {
    if (image.started && !started_) {
        build();
        const Running guard(*world_, "restore a snapshot");
        run_start(0, 0);
    } else if (!image.started && started_) {
        for (const Entity system : std::exchange(made_at_start_, {})) world_->despawn(system);
    }
}

void Pipeline::restore(const PipelineImage& image) {
    world_->resource<Time>() = image.time;
    world_->resource<TimeSettings>() = image.time_settings;
    runtime.seed = image.seed;
    started_ = image.started;
    for (System* system : systems_.systems()) system->restore({});
    for (const SystemImage& saved : image.systems)
        if (System* const system = systems_.find(saved.name)) system->restore(saved);
    for (PhaseNode& phase : phases_) phase.enabled = std::ranges::count(image.disabled_phases, phase.name) == 0;
}

} // namespace orrery::detail
