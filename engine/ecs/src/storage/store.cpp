#include "storage/catalog.hpp"

#include <orrery/ecs/lookup.hpp>
#include <orrery/ecs/store.hpp>

#include <algorithm>

namespace orrery {

using detail::Component;

Entity Store::spawn_erased(const detail::BundleType& type, void* const* values) {
    if (database_.direct()) {
        const detail::Bundle& bundle = database_.bundle(type);
        return database_.spawn(*bundle.table, bundle.components, values);
    }
    detail::CommandBuffer& deferred = database_.deferred();
    return deferred.id_of(deferred.spawn_erased(type, values));
}

Entity Store::spawn_by_id(std::span<const ComponentValue> values) {
    std::vector<Component*> components;
    std::vector<void*> pointers;
    components.reserve(values.size());
    pointers.reserve(values.size());
    for (const auto& [id, value] : values) {
        Component& component = database_.component(id);
        if (std::ranges::count(components, &component) != 0)
            throw Error("cannot spawn an entity with " + component.name + " twice");
        components.push_back(&component);
        pointers.push_back(value);
    }
    if (database_.direct()) return database_.spawn(database_.table_for(components), components, pointers.data());
    detail::CommandBuffer& deferred = database_.deferred();
    return deferred.id_of(deferred.spawn_erased(components, pointers.data()));
}

bool Store::despawn(Entity entity) {
    if (database_.direct()) [[likely]]
        return database_.despawn(entity);
    database_.deferred().despawn(entity);
    return alive(entity);
}

std::vector<Entity> Store::entities() const {
    std::vector<Entity> all;
    all.reserve(size());
    for (std::uint32_t slot = 1; slot < database_.entities().extent(); ++slot)
        if (const Entity entity = database_.entity_at(slot)) all.push_back(entity);
    return all;
}

void Store::insert(Entity entity, Component& component, void* value, bool replace) {
    if (!database_.direct()) [[unlikely]]
        database_.deferred().insert_erased(entity, component, value, replace);
    else if (!database_.insert(entity, component, value, replace))
        database_.throw_dead(entity, component);
}

void Store::set_by_id(Entity entity, ComponentValue value) {
    insert(entity, database_.component(value.id), value.value, true);
}

bool Store::remove(Entity entity, Component& component) {
    if (database_.direct()) [[likely]]
        return database_.remove(entity, component);
    database_.deferred().remove_erased(entity, component);
    return database_.cell(entity, &component).column != nullptr;
}

void Store::remove_all(detail::QueryState& query, Component& component) {
    if (database_.remove_from_tables(query, component)) return;
    for (const Entity entity : query.entities()) remove(entity, component);
}

const void* Store::read_by_id(Entity entity, ComponentId id) const {
    database_.require_unlocked("reach a component");
    const auto [column, row] = database_.cell(entity, &database_.component(id));
    return column ? column->at(row) : nullptr;
}

void* Store::write_by_id(Entity entity, ComponentId id) {
    const Component& component = database_.component(id);
    database_.require_unlocked("reach a component");
    if (component.info.immutable) throw Error(component.name + " is immutable: replace it whole with set_by_id");
    const auto [column, row] = database_.cell(entity, &component);
    if (!column) return nullptr;
    database_.check_write(component, entity);
    component.mark(entity);
    return column->at(row);
}

ComponentId Store::find_component(std::string_view name) const {
    const auto& by_name = database_.catalog().components_by_name;
    const auto found = by_name.find(name);
    return found == by_name.end() ? ComponentId::None : found->second->id;
}

std::vector<ComponentId> Store::components_of(Entity entity) const {
    std::vector<ComponentId> ids;
    const detail::Record* const record = database_.record(entity);
    if (!record) return ids;
    for (const detail::Column& column : database_.tables()[record->table]->columns())
        ids.push_back(column.component().id);
    for (const detail::SparseSet& set : database_.catalog().sparse_sets)
        if (set.contains(entity)) ids.push_back(set.values.component().id);
    std::ranges::sort(ids);
    return ids;
}

std::string_view Store::name(Entity entity) const {
    return database_.name_of(entity);
}

Entity Store::find(std::string_view name) const {
    // The index is made and brought up to date only when asked, so spawning a named entity costs nothing extra.
    return Lookup<&Name::text>(const_cast<Store&>(*this)).find(std::string(name));
}

Entity Store::parent(Entity entity) const {
    return database_.catalog().hierarchy.parent(entity);
}

void Store::set_parent(Entity child, Entity parent) {
    if (parent)
        set(child, Parent{parent});
    else
        remove<Parent>(child);
}

Children Store::children(Entity entity) const {
    return database_.catalog().hierarchy.children(entity);
}

void* Store::resource_value(const detail::ResourceType& type, bool required) const {
    database_.require_unlocked("reach a resource");
    const detail::Resource* const resource = database_.find(type);
    if (resource && resource->value) return resource->value;
    if (required) database_.throw_missing(type);
    return nullptr;
}

// Sums stand where the order decides nothing, so that the order of registering components does not show.
std::uint64_t Store::hash_entities() const {
    using detail::combine;
    using detail::hash_text;
    const detail::Catalog& catalog = database_.catalog();

    std::uint64_t hash = database_.entities().hash();
    for (const detail::Table* each : database_.tables().subspan(1)) {
        const detail::Table& table = *each;
        if (table.size() == 0 || table.entities()[0].in_pipeline()) continue;
        std::uint64_t components = 0;
        for (const detail::Column& column : table.columns()) components += hash_text(column.component().name);
        hash = combine(combine(hash, components), table.size());

        const bool named = catalog.name->column_in(table.id()) != nullptr;
        const bool child = catalog.parent->column_in(table.id()) != nullptr;
        for (const Entity entity : std::span(table.entities(), table.size())) {
            hash = combine(hash, entity.bits());
            if (named) hash = combine(hash, hash_text(name(entity)));
            if (child)
                hash = combine(combine(hash, parent(entity).bits()), catalog.hierarchy.next_sibling(entity).bits());
        }
    }

    std::uint64_t sparse = 0;
    for (const detail::SparseSet& set : catalog.sparse_sets) {
        const std::uint64_t component = hash_text(set.values.component().name);
        for (const Entity entity : set.entities())
            if (!entity.in_pipeline()) sparse += combine(component, entity.bits());
    }
    return combine(hash, sparse);
}

} // namespace orrery
