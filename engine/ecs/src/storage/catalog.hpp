#pragma once

#include "storage/database_observer.hpp"
#include "storage/hierarchy.hpp"

#include <orrery/ecs/detail/query_state.hpp>

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace orrery::detail {

/// Owns all that a Database points to. Nothing here ever moves.
struct Catalog {
    explicit Catalog(Database& database);
    ~Catalog();

    std::vector<std::unique_ptr<Component>> components; // by id
    std::map<std::string, Component*, std::less<>> components_by_name;
    std::map<std::string, Component*, std::less<>> components_by_cpp_name;
    std::deque<SparseSet> sparse_sets;
    std::vector<std::unique_ptr<Table>> tables;
    std::map<std::vector<ComponentId>, Table*> tables_by_components;
    std::deque<Bundle> bundles;
    std::deque<QueryState> queries;

    std::deque<Resource> resources;
    std::map<std::string, Resource*, std::less<>> resources_by_cpp_name;
    std::vector<Resource*> resources_by_age; // those with a value

    Component* name = nullptr;
    Component* parent = nullptr;
    Component* is_system = nullptr;
    Component* is_phase = nullptr;
    Hierarchy hierarchy;
    std::unique_ptr<DatabaseObserver> observer; // null until something tracks changes

    std::vector<void*> spawned_values; // scratch for the command that is being carried out
    CommandBuffer deferred;
    /// Takes the place of `deferred` under a Deferral::Hold.
    CommandBuffer* diverted = nullptr;
    std::vector<std::shared_ptr<ComponentObserver>> watches;
    int exceptions_before_loop = 0;
};

} // namespace orrery::detail
