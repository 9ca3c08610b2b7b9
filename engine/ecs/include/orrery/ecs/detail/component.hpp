#pragma once

#include <orrery/ecs/detail/dirty_set.hpp>
#include <orrery/ecs/detail/sparse_set.hpp>

#include <string>
#include <vector>

namespace orrery::detail {

class Table;

/// Hears of each value of a component that comes or goes. Only the two checks may throw, and none may change the world.
class ComponentObserver {
public:
    /// Before `value` is added or set. The entity is not yet alive when it is being spawned.
    virtual void check_value(Entity /*entity*/, const void* /*value*/) const {}
    virtual void check_despawn(Entity /*entity*/) const {}

    virtual void added(Entity /*entity*/, const Component& /*component*/) {}
    /// Before the value is destroyed.
    virtual void removing(Entity /*entity*/, const Component& /*component*/) {}
    /// In place of that when the entity goes, while all its values are still there.
    virtual void despawning(Entity entity, const Component& component) { removing(entity, component); }
    virtual void replaced(Entity /*entity*/) {}

    /// If set before it observes, it need not hear of the spawns and despawns of entities without this table component.
    const Component* only_with = nullptr;

protected:
    ~ComponentObserver() = default;
};

/// What a world knows of one component.
struct Component {
    /// Its column in a table, or null.
    Column* column_in(std::uint32_t table) const { return columns[table]; }
    /// Whether adding or removing it only moves a row, with nobody to tell.
    bool moves_unheard() const { return !sparse && observers.empty(); }
    /// Notes one write, in every log and whatever the table. Only while no other thread runs.
    void mark(Entity entity) const;
    /// Has the arrays below cover so many table ids.
    void cover(std::size_t tables) {
        columns.resize(tables);
        first_values.resize(tables);
        toggled.resize(tables);
    }

    ComponentId id;
    TypeInfo info; // info.name views `name`
    std::string name;
    std::string cpp_name;                 ///< empty if it was defined at run time
    bool registered = false;              ///< whether it was given its name, rather than left with the compiler's
    std::vector<Column*> columns;         ///< by table id
    std::vector<std::byte*> first_values; ///< by table id: its column's data, one load nearer
    std::vector<Table*> toggled;          ///< by table id: the table that differs by this component alone, once known
    SparseSet* sparse = nullptr;
    std::vector<ComponentObserver*> observers;
    std::vector<DirtySet*> logs;  ///< those that watch any of its columns
    DirtySet* only_log = nullptr; ///< if there is just one, which inline code can then mark
};

/// The place of one resource, which stays put while its value comes and goes.
struct Resource {
    void* value = nullptr;
    void (*destroy)(void*) = nullptr;
    std::string name;
};

} // namespace orrery::detail
