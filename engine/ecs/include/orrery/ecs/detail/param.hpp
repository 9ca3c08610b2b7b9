// How a type becomes something that a system can take as a parameter.
#pragma once

#include <orrery/ecs/detail/query_state.hpp>

namespace orrery::detail {

class CascadeState;
class System;
class Tracker;
class ValueIndex;
struct CascadeType;
struct EventRange;
struct EventType;
struct IndexType;
struct Outbox;
struct Params;
struct Reach;
struct TrackedType;

/// What one call of a system gets besides its rows.
struct Call {
    void* const* states = nullptr;     ///< for each parameter, what its `bind` returned
    CommandBuffer* commands = nullptr; ///< of this slice
    double dt = 0;
    std::uint64_t random_key = 0;
    World* world = nullptr;
    std::uint32_t slice = 0;
};

/// What a parameter keeps from run to run. These are called on the thread that starts or ends the run.
class ParamState {
public:
    virtual ~ParamState() = default;

    virtual void before_run() {}
    virtual void split(std::uint32_t /*slices*/) {}
    virtual void after_run(bool /*succeeded*/) {}
};

/// Takes down what a system's parameters ask for, and makes what they will need.
class Binder {
public:
    Binder(System& system, Database& database, Params& params)
        : system_(&system), database_(&database), params_(&params), rows_(database) {}

    /// The terms of a per-entity or per-table system's own query. Every parameter is one field.
    TermList& rows() { return rows_; }
    QueryState& query(void (*describe)(TermList&));
    Reach& reach(void (*describe)(TermList&));
    Resource& resource(const ResourceType& type, bool write, bool required);
    Tracker& tracker(const TrackedType& type);
    CascadeState& cascade(const CascadeType& type);
    ValueIndex& index(const IndexType& type);
    EventRange& reader(const EventType& type);
    /// One for each slice.
    std::vector<Outbox>& outboxes(const EventType& type);
    void use_commands();
    /// Declares that the system's commands add, set or remove a component.
    void defer(const ComponentType& type, bool sets);
    void use_random();

    void end_param(void* state);
    /// Makes the system's own query, after the last parameter.
    void make_rows();

private:
    QueryState& query(TermList terms, bool own_rows);
    template <class T>
    T& keep(T* state);

    System* system_;
    Database* database_;
    Params* params_;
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
