// How a type becomes something that a system can take as a parameter.
#pragma once

#include <orrery/ecs/detail/query_state.hpp>

namespace orrery::detail {

class System;
class ThreadPool;
struct Reach;

/// What one call of a system gets besides its rows.
struct Call {
    void* const* states = nullptr;     ///< for each parameter, what its `bind` returned
    CommandBuffer* commands = nullptr; ///< of this slice
    double dt = 0;
    std::uint64_t random_key = 0;
    World* world = nullptr;
};

/// Takes down what a system's parameters ask for, and makes what they will need.
class Binder {
public:
    Binder(System& system, Database& database, std::vector<void*>& states)
        : system_(&system), database_(&database), states_(&states), rows_(database) {}

    /// The terms of a per-entity or per-table system's own query. Every parameter is one field.
    TermList& rows() { return rows_; }
    QueryState& query(void (*describe)(TermList&));
    Reach& reach(void (*describe)(TermList&));
    Resource& resource(const ResourceType& type, bool write, bool required);
    void use_commands();
    /// Declares that the system's commands add, set or remove a component.
    void defer(const ComponentType& type);
    void use_random();

    void end_param(void* state) {
        states_->push_back(state);
        rows_.end_field();
    }

private:
    System* system_;
    Database* database_;
    std::vector<void*>* states_;
    TermList rows_;
};

/// Specialised for each parameter type that is not a query field, with:
/// - `State* bind(Binder&)`, once, before the system first runs;
/// - `Source* source(State*, const Call&)`, once before a loop;
/// - `P fetch(Source*, const Call&, Entity)`, for each call. The entity is null outside a per-entity system.
template <class P>
struct Param;

/// The usual members of a Param.
template <class S>
struct SharedParam {
    using State = S;
    using Source = S;
    /// Whether the parameter offers no other way to a component or to its own source. Only then are columns `restrict`.
    static constexpr bool isolated = false;

    static S* bind(Binder&) { return nullptr; }
    static S* source(S* state, const Call&) { return state; }
};

} // namespace orrery::detail
