// Structural changes to one entity.
#include "storage/catalog.hpp"
#include "storage/row_move.hpp"

#include <orrery/ecs/error.hpp>

namespace orrery::detail {
namespace {

void check_value(const Component& component, Entity entity, const void* value) {
    for (const ComponentObserver* observer : component.observers) observer->check_value(entity, value);
}

void tell_added(const Component& component, Entity entity) {
    for (ComponentObserver* observer : component.observers) observer->added(entity, component);
}

void check_despawn(const Component& component, Entity entity) {
    for (const ComponentObserver* observer : component.observers) observer->check_despawn(entity);
}

void tell_removing(const Component& component, Entity entity) {
    for (ComponentObserver* observer : component.observers) observer->removing(entity, component);
}

void tell_despawning(const Component& component, Entity entity) {
    for (ComponentObserver* observer : component.observers) observer->despawning(entity, component);
}

} // namespace

Entity Database::spawn(Table& table, std::span<Component* const> components, void* const* values, Entity reserved) {
    for (std::size_t i = 0; i < components.size(); ++i) check_value(*components[i], reserved, values[i]);

    table.reserve(1);
    const Entity entity = reserved ? reserved : entities_.reserve();
    const std::uint32_t row = table.push(entity);
    range_of(entity).place(entity, table.id(), row);
    for (std::size_t i = 0; i < components.size(); ++i) {
        if (SparseSet* const set = components[i]->sparse)
            set->values.construct(set->push(entity), values[i]);
        else
            components[i]->columns[table.id()]->construct(row, values[i]);
    }
    ++version_;

    for (const Component* component : components) tell_added(*component, entity);
    return entity;
}

bool Database::despawn(Entity entity) {
    const Record* const where = record(entity);
    if (!where) return false;

    // Leaves first, without recursion: a hierarchy may be any depth.
    const Hierarchy& hierarchy = catalog_->hierarchy;
    for (Entity at = hierarchy.used() ? entity : Entity{}; at;) {
        if (const Entity child = hierarchy.first_child(at)) {
            at = child;
        } else if (at == entity) {
            break;
        } else {
            const Entity parent = hierarchy.parent(at);
            despawn_one(at, *record(at));
            at = parent;
        }
    }
    despawn_one(entity, *where);
    return true;
}

void Database::despawn_one(Entity entity, const Record& record) {
    Table& table = *tables_[record.table];
    if (table.observed || !sparse_components_.empty()) {
        warn_observers(entity, table);
        for (const Component* component : sparse_components_)
            if (const std::uint32_t row = component->sparse->row_of(entity); row != SparseSet::absent)
                component->sparse->erase(entity, row);
    }
    EntityRange& range = range_of(entity);
    if (const Entity moved = table.erase(record.row)) range[moved.index() & ~Entity::pipeline_bit].move_to(record.row);
    range.release(entity);
    ++version_;
}

void Database::warn_observers(Entity entity, Table& table) {
    if (table.observed) {
        for (const Column& column : table.columns()) check_despawn(column.component(), entity);
        for (const Column& column : table.columns()) tell_despawning(column.component(), entity);
    }
    for (const Component* component : sparse_components_)
        if (!component->observers.empty() && component->sparse->contains(entity)) tell_despawning(*component, entity);
}

Table& Database::find_toggled(Table& table, Component& component) {
    std::vector<Component*> components;
    for (const Column& column : table.columns()) components.push_back(&column.component());
    if (std::erase(components, &component) == 0) components.push_back(&component);
    Table& other = table_for(components);
    component.toggled[table.id()] = &other;
    component.toggled[other.id()] = &table;
    return other;
}

/// Moves an entity to the table that differs by `component`. Returns its row there, and that component's column if any.
[[gnu::always_inline]] inline Cell Database::toggle(Record& record, Component& component) {
    const Record from = record;
    Table& source = *tables_[from.table];
    Table& target = component.toggled[from.table] ? *component.toggled[from.table] : find_toggled(source, component);
    target.reserve(1);
    const Cell cell{component.column_in(target.id()), target.size()};
    const Record to = Record::of(from.generation, target.id(), cell.row);
    if (const Entity moved = source.move_row(from.row, target))
        range_of(moved)[moved.index() & ~Entity::pipeline_bit] = Record::of(moved.generation(), from.table, from.row);
    record = to;
    return cell;
}

void Database::protect_pipeline_entity(Entity entity, const Component& component) const {
    if (&component == catalog_->name || &component == catalog_->is_system || &component == catalog_->is_phase)
        throw Error("cannot rename " + describe(entity) + " or take its tag: a system or a phase keeps both");
}

/// The record of a live game entity, if it can gain or lose a table component with nobody to tell.
[[gnu::always_inline]] inline Record* Database::record_if_unheard(Entity entity, const Component& component) const {
    if (!component.moves_unheard() || !entities_.covers(entity.index())) return nullptr;
    Record& where = entities_[entity.index()];
    return where.generation == entity.generation() && where.table != 0 ? &where : nullptr;
}

bool Database::insert(Entity entity, Component& component, void* value, bool replace) {
    Record* const where = record_if_unheard(entity, component);
    if (!where || component.column_in(where->table)) return insert_slowly(entity, component, value, replace);
    ++version_;
    const auto [column, row] = toggle(*where, component);
    column->construct(row, value);
    return true;
}

bool Database::remove(Entity entity, Component& component) {
    Record* const where = record_if_unheard(entity, component);
    if (!where || !component.column_in(where->table)) return remove_slowly(entity, component);
    ++version_;
    toggle(*where, component);
    return true;
}

bool Database::insert_slowly(Entity entity, Component& component, void* value, bool replace) {
    Record* const where = record(entity);
    if (!where) return false;

    if (const auto [column, row] = cell(entity, *where, component); column) {
        if (!replace) return true;
        check_write(component, entity);
        if (entity.in_pipeline()) protect_pipeline_entity(entity, component);
        check_value(component, entity, value);
        column->destroy(row);
        column->construct(row, value);
        component.mark(entity);
        for (ComponentObserver* observer : component.observers) observer->replaced(entity);
        return true;
    }

    check_value(component, entity, value);
    if (SparseSet* const set = component.sparse) {
        set->values.construct(set->push(entity), value);
    } else {
        const auto [column, row] = toggle(*where, component);
        column->construct(row, value);
    }
    ++version_;
    tell_added(component, entity);
    return true;
}

bool Database::remove_slowly(Entity entity, Component& component) {
    Record* const where = record(entity);
    const auto [column, row] = where ? cell(entity, *where, component) : Cell{};
    if (!column) return false;

    if (entity.in_pipeline()) protect_pipeline_entity(entity, component);
    tell_removing(component, entity);
    if (component.sparse) {
        component.sparse->erase(entity, row);
    } else {
        toggle(*where, component);
    }
    ++version_;
    return true;
}

} // namespace orrery::detail
