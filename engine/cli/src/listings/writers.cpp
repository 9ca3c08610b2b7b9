#include "listings/writers.hpp"

#include <map>

namespace orrery::cli {

std::vector<Writers> find_writers(const App& app, std::span<const PipelineStep> steps) {
    const World& world = app.world();
    std::map<std::string, Writers> by_name;
    for (const ComponentEntry& entry : app.catalog().components())
        if (!world.component_info(entry.id).owner.empty()) by_name.try_emplace(entry.key);
    for (const PipelineStep& step : steps) {
        for (const std::string& name : step.system.owns) by_name.try_emplace(name);
        for (const std::string& name : step.system.writes) by_name[name].in_place.push_back(step.system.name);
        for (const std::string& name : step.system.defers) by_name[name].by_commands.push_back(step.system.name);
    }

    std::vector<Writers> all;
    for (auto& [name, writers] : by_name) {
        writers.component = name;
        if (const ComponentId id = world.find_component(name); id != ComponentId::None) {
            writers.owner = world.component_info(id).owner;
            writers.immutable = world.component_info(id).immutable;
        }
        all.push_back(std::move(writers));
    }
    return all;
}

} // namespace orrery::cli
