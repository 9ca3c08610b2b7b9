#include "play/world_copy.hpp"

#include <orrery/ecs/dynamic_query.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/reflect/type_of.hpp>

#include <algorithm>
#include <format>

namespace orrery::editor {
namespace {

std::vector<Entity> sorted_holders(World& world, ComponentId component) {
    const DynamicTerm term{component, Presence::Required, Access::None};
    std::vector<Entity> entities = DynamicQuery(world, {&term, 1}).entities();
    if (!std::ranges::is_sorted(entities)) std::ranges::sort(entities);
    return entities;
}

} // namespace

WorldCopy::WorldCopy(World& world, std::span<const ComponentView> components) : entities_(world.entities()) {
    for (const ComponentView& component : components) {
        std::vector<Entity> holders = sorted_holders(world, component.id);
        ValueCopies values(world, component, holders);
        held_.push_back({component, std::move(holders), std::move(values)});
    }
}

const void* WorldCopy::Held::of(Entity entity) const {
    const auto found = std::ranges::lower_bound(entities, entity);
    if (found == entities.end() || *found != entity) return nullptr;
    return values.at(static_cast<std::size_t>(found - entities.begin()));
}

std::string WorldCopy::former_label(Entity entity) const {
    for (const Held& held : held_)
        if (held.component.type == &reflect::type_of<Name>())
            if (const auto* const name = static_cast<const Name*>(held.of(entity)))
                return reflect::printable(name->text);
    return std::format("entity {}", entity.bits());
}

std::vector<ValueSheet> WorldCopy::changes(World& world, std::span<const Entity> except) const {
    std::vector<ValueSheet> sheets;
    const auto add = [&](std::string title, std::vector<Entity> rows, std::vector<ValueSheet::Part> parts) {
        sheets.emplace_back(world, std::move(rows), std::move(parts), ValueSheet::Fields::Changed).title =
            std::move(title);
    };
    const std::vector<Entity> living = world.entities();
    std::vector<Entity> spawned, despawned;
    std::ranges::set_difference(living, entities_, std::back_inserter(spawned));
    std::ranges::set_difference(entities_, living, std::back_inserter(despawned));
    if (!spawned.empty()) add("Spawned", spawned, {});
    if (!despawned.empty()) {
        add("Despawned", despawned, {});
        for (const Entity entity : despawned) sheets.back().labels.push_back(former_label(entity));
    }

    for (const Held& held : held_) {
        std::vector<Entity> rows;
        for (std::size_t row = 0; row < held.entities.size(); ++row)
            if (const Entity entity = held.entities[row];
                world.alive(entity) && held.values.differs(row, held.component.in(world, entity)))
                rows.push_back(entity);
        std::vector<Entity> given;
        std::ranges::set_difference(sorted_holders(world, held.component.id), held.entities, std::back_inserter(given));
        std::ranges::set_difference(given, spawned, std::back_inserter(rows));
        std::erase_if(rows, [except](Entity entity) { return std::ranges::binary_search(except, entity); });
        if (rows.empty()) continue;

        std::vector<const void*> before;
        before.reserve(rows.size());
        for (const Entity entity : rows) before.push_back(held.of(entity));
        std::vector<ValueSheet::Part> parts;
        parts.push_back({held.component, {held.component.type, before}, {world, held.component, rows}});
        add(held.component.key, std::move(rows), std::move(parts));
    }
    return sheets;
}

} // namespace orrery::editor
