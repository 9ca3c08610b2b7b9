#include "pipeline/sequence.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
}

void drop_written(std::vector<std::string>& reads, const std::vector<std::string>& writes) {
    std::erase_if(reads, [&](const std::string& name) { return std::ranges::count(writes, name) != 0; });
}

} // namespace

SystemInfo describe(const System& system, std::string phase) {
    const Declared& declared = system.declared();
    SystemInfo info{.entity = system.entity,
                    .name = system.name(),
                    .phase = std::move(phase),
                    .form = system.form(),
                    .enabled = system.enabled,
                    .multi_threaded = system.options().multi_threaded,
                    .main_thread = system.on_main_thread(),
                    .has_commands = declared.commands,
                    .conditional = system.conditional(),
                    .interval = system.options().interval,
                    .every = system.options().every};

    for (const ComponentUse& use : declared.components)
        if (use.access != Access::None) add_once(use.writes() ? info.writes : info.reads, use.component->name);
    for (const ResourceUse& use : declared.resources)
        add_once(use.event ? (use.writes ? info.publishes : info.receives)
                           : (use.writes ? info.resource_writes : info.resource_reads),
                 use.resource->name);
    for (const ComponentUse& use : declared.components)
        if (use.component->info.owner == system.name()) add_once(info.owns, use.component->name);
    for (const Component* component : declared.defers)
        if (component->info.owner == system.name()) add_once(info.owns, component->name);
    for (const Component* component : declared.defers) add_once(info.defers, component->name);
    drop_written(info.reads, info.writes);
    drop_written(info.resource_reads, info.resource_writes);

    if (QueryState* const rows = system.rows()) {
        rows->refresh();
        info.rows = rows->rows();
        const Table* last = nullptr;
        for (const Run& run : rows->runs())
            if (std::exchange(last, run.table) != run.table) ++info.tables;
    }
    return info;
}

} // namespace orrery::detail
