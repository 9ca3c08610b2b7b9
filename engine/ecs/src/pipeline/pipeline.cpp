// Adding, finding and removing a world's systems and phases.
#include "pipeline/pipeline.hpp"

#include "storage/catalog.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {

Pipeline::Pipeline(World& world) : world_(&world) {
    runtime.pool = std::make_unique<ThreadPool>(std::clamp(std::thread::hardware_concurrency(), 1U, max_threads));
    runtime.pipeline = this;
    runtime.systems = &systems_;
    Database& database = world.database();
    database.observe(*database.catalog().is_system, *this);
    database.observe(*database.catalog().is_phase, *this);
    // In the order of their ids.
    for (const char* name : {"OnStart", "OnLoad", "PostLoad", "PreUpdate", "OnUpdate", "FixedUpdate", "OnValidate",
                             "PostUpdate", "PreStore", "OnStore", "OnRender"}) {
        const Phase phase{spawn(name, *database.catalog().is_phase)};
        phases_.push_back({phase, name, nullptr, phase});
    }
}

Pipeline::~Pipeline() {
    Database& database = world_->database();
    database.unobserve(*database.catalog().is_system, *this);
    database.unobserve(*database.catalog().is_phase, *this);
}

Entity Pipeline::spawn(std::string_view name, Component& tag) {
    Database& database = world_->database();
    Name text{std::string(name)};
    Component* const components[] = {database.catalog().name, &tag};
    void* const values[] = {&text, nullptr};
    return database.spawn(database.table_for(components), components, values, database.reserve_pipeline_entity());
}

System& Pipeline::add_system(std::string_view name, SystemFunction function) {
    const Running guard(*world_, "add a system");
    System& system = systems_.add(name, std::move(function));
    try {
        system.bind(*world_);
    } catch (...) {
        systems_.remove(system);
        throw;
    }
    system.entity = spawn(name, *world_->database().catalog().is_system);
    systems_by_entity_.emplace(system.entity, &system);
    if (starting_) made_at_start_.push_back(system.entity);
    return system;
}

void Pipeline::add_flush(Phase phase) {
    const Running guard(*world_, "add a flush");
    if (!node(phase))
        throw Error("cannot flush in " + world_->describe(phase) + ", which is not a phase of this world");
    systems_.add_flush(phase);
}

Phase Pipeline::add_phase(std::string_view name, Phase after) {
    const Running guard(*world_, "add a phase");
    const std::string quoted = "phase '" + std::string(name) + "'";
    if (name.empty()) throw Error("a phase needs a name");
    if (find_phase(name).entity) throw Error("there is already a " + quoted);
    const PhaseNode* const earlier = node(after);
    if (!earlier)
        throw Error(quoted + " depends on " + world_->describe(after) + ", which is not a phase of this world");

    const Phase phase{spawn(name, *world_->database().catalog().is_phase)};
    phases_.push_back({phase, std::string(name), earlier, earlier->built_in});
    systems_.touch();
    return phase;
}

Entity Pipeline::find_system(std::string_view name) const {
    const System* const found = systems_.find(name);
    return found ? found->entity : Entity{};
}

Phase Pipeline::find_phase(std::string_view name) const {
    const auto found = std::ranges::find(phases_, name, &PhaseNode::name);
    return found == phases_.end() ? Phase{} : found->phase;
}

Pipeline::PhaseNode* Pipeline::node(Entity entity) {
    const auto found = std::ranges::find(phases_, Phase{entity}, &PhaseNode::phase);
    return found == phases_.end() ? nullptr : &*found;
}

System& Pipeline::system(Entity entity) const {
    const auto found = systems_by_entity_.find(entity);
    if (found == systems_by_entity_.end()) throw Error(world_->describe(entity) + " is not a system of this world");
    return *found->second;
}

bool& Pipeline::enabled(Entity entity) {
    PhaseNode* const phase = node(entity);
    return phase ? phase->enabled : system(entity).enabled;
}

void Pipeline::check_value(Entity entity, const void* /*value*/) const {
    if (!entity.in_pipeline() || world_->alive(entity))
        throw Error("IsSystem and IsPhase cannot be given: make systems with system(), and phases with phase()");
}

void Pipeline::check_despawn(Entity entity) const {
    if (!systems_by_entity_.contains(entity))
        throw Error("cannot remove the phase " + world_->describe(entity) + ": disable it instead");
}

void Pipeline::removing(Entity entity, const Component& /*component*/) {
    systems_.remove(system(entity));
    systems_by_entity_.erase(entity);
}

std::uint64_t Pipeline::hash() const {
    std::uint64_t systems = 0;
    for (const System* system : systems_.systems()) systems += system->hash();
    return combine(combine(runtime.seed, started_), systems);
}

} // namespace orrery::detail
