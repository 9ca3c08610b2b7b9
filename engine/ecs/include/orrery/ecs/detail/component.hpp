#pragma once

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

protected:
    ~ComponentObserver() = default;
};

/// What a world knows of one component.
struct Component {
    /// Its column in a table, or null.
    Column* column_in(std::uint32_t table) const { return table < columns.size() ? columns[table] : nullptr; }

    ComponentId id;
    TypeInfo info; // info.name views `name`
    std::string name;
    std::string cpp_name;         ///< empty if it was defined at run time
    bool registered = false;      ///< whether it was given its name, rather than left with the compiler's
    std::vector<Column*> columns; ///< by table id
    std::vector<Table*> toggled;  ///< by table id: the table that differs by this component alone, once known
    SparseSet* sparse = nullptr;
    std::vector<ComponentObserver*> observers;
};

/// The place of one resource, which stays put while its value comes and goes.
struct Resource {
    void* value = nullptr;
    void (*destroy)(void*) = nullptr;
    std::string name;
};

} // namespace orrery::detail
