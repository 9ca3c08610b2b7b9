#include "pipeline/ownership.hpp"
#include "pipeline/pipeline.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery {

World::World() : Store(*this) {
    name_resource<Time>("time");
    name_resource<TimeSettings>("time_settings");
    set_resource(Time{});
    set_resource(TimeSettings{});
    pipeline_ = new detail::Pipeline(*this);
}

World::~World() {
    delete pipeline_;
}

detail::Runtime& World::runtime() const {
    return pipeline_->runtime;
}

void World::progress(double dt) {
    pipeline_->progress(dt);
}

const Time& World::time() const {
    const detail::Resource& clock = *database().find(detail::resource_type<Time>);
    if (!clock.value) database().throw_missing(detail::resource_type<Time>);
    return *static_cast<const Time*>(clock.value);
}

void World::build() {
    pipeline_->build();
}

SystemBuilder World::add_system(std::string_view name, detail::SystemFunction function) {
    return SystemBuilder(pipeline_->add_system(name, std::move(function)));
}

void World::flush(Phase phase) {
    pipeline_->add_flush(phase);
}

Phase World::phase(std::string_view name, Phase after) {
    return pipeline_->add_phase(name, after);
}

Phase World::phase(std::string_view name, std::string_view after) {
    const Phase earlier = find_phase(after);
    if (earlier.entity) return phase(name, earlier);
    throw Error("phase '" + std::string(name) + "' depends on '" + std::string(after) + "', which " +
                (name == after ? "is itself" : "does not exist"));
}

void World::import(void (*module)(World&)) {
    if (std::ranges::count(pipeline_->modules, module) != 0) return;
    pipeline_->modules.push_back(module);
    try {
        module(*this);
    } catch (...) {
        std::erase(pipeline_->modules, module); // or a second try would seem to succeed
        throw;
    }
}

Entity World::find_system(std::string_view name) const {
    return pipeline_->find_system(name);
}

Phase World::find_phase(std::string_view name) const {
    return pipeline_->find_phase(name);
}

void World::enable(Entity entity, bool enabled) {
    database().require_unlocked("enable or disable a system");
    pipeline_->enabled(entity) = enabled;
}

bool World::enabled(Entity entity) const {
    return pipeline_->enabled(entity);
}

void World::run(Entity system, double dt) {
    const detail::Running guard(*this, "run a system");
    detail::check_dt(dt);
    detail::System& chosen = pipeline_->system(system);
    detail::check_owners(chosen);
    detail::run_by_hand(chosen, {*this, runtime(), time().frame, dt, {}});
}

bool World::can_run(Entity system) const {
    const detail::System& chosen = pipeline_->system(system);
    return database().direct() && !chosen.running && !chosen.has_queued_commands();
}

SystemInfo World::inspect(Entity system) {
    database().require_unlocked("inspect the pipeline");
    return pipeline_->describe(pipeline_->system(system));
}

std::vector<PipelineStep> World::pipeline() {
    database().require_unlocked("inspect the pipeline");
    return pipeline_->describe();
}

void World::set_threads(unsigned count) {
    database().require_unlocked("change the number of threads");
    if (count < 1 || count > max_threads)
        throw Error("the number of threads must be from 1 to " + std::to_string(max_threads) + ", not " +
                    std::to_string(count));
    if (count != threads()) runtime().pool = std::make_unique<detail::ThreadPool>(count);
}

unsigned World::threads() const {
    return runtime().pool->threads();
}

void World::set_grain(double seconds) {
    database().require_unlocked("change the grain");
    if (!(seconds >= 0) || !std::isfinite(seconds))
        throw Error("the grain must be a finite number of seconds, 0 or more, not " + std::to_string(seconds));
    runtime().grain = seconds * 1e9;
}

void World::set_tracer(Tracer* tracer) {
    database().require_unlocked("change the tracer");
    runtime().tracer = tracer;
}

Tracer* World::tracer() const {
    return runtime().tracer;
}

void World::set_seed(std::uint64_t seed) {
    database().require_unlocked("change the seed");
    runtime().seed = seed;
}

std::uint64_t World::seed() const {
    return runtime().seed;
}

std::uint64_t World::structure_hash() const {
    const Time& clock = time();
    const TimeSettings& settings = resource<TimeSettings>();
    std::uint64_t hash = detail::combine(hash_entities(), pipeline_->hash());
    for (const std::uint64_t count :
         {clock.frame, clock.fixed_steps, std::uint64_t{settings.max_fixed_steps}, std::uint64_t{settings.paused}})
        hash = detail::combine(hash, count);
    for (const double seconds : {clock.elapsed, clock.fixed_remainder, settings.scale, settings.fixed_step})
        hash = detail::combine(hash, std::bit_cast<std::uint64_t>(seconds));
    return hash;
}

} // namespace orrery
