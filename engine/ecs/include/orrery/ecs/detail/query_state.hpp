#pragma once

#include <orrery/ecs/detail/database.hpp>
#include <orrery/ecs/terms.hpp>

#include <span>
#include <vector>

namespace orrery::detail {

/// What must have happened to a component since the system last ran.
enum class Since : std::uint8_t { Ever, Changed, Added };

struct Term {
    Component* component;
    Presence presence;
    Access access;
    std::uint32_t field; ///< its place in the query; the terms of one AnyOf share it
    Since since = Since::Ever;

    bool writes() const { return is_write(access); }
};

/// Collects a query's terms, field by field.
class TermList {
public:
    explicit TermList(Database& database) : database_(&database) {}

    void add(Component& component, Presence presence, Access access);
    void add(const ComponentType& type, Presence presence, Access access, Since since = Since::Ever);
    void end_field() { ++fields_; }
    const std::vector<Term>& terms() const { return terms_; }

private:
    friend class QueryState;

    Database* database_;
    std::vector<Term> terms_;
    std::uint32_t fields_ = 0;
};

/// Neighbouring rows of one table that match a query. Typed code knows nothing else of how rows are chosen.
struct Run {
    /// For each field: the column's first value, or null; the SparseSet; or for a Mut in a table, the Column.
    void* const* fields;
    const Entity* entities; ///< of the whole table
    std::uint32_t begin;
    std::uint32_t end;
    Table* table;
};

/// Asks for the first rows of a run, while the one before is visited. The processor cannot see a new table coming.
void prefetch_start(const Run& run, std::size_t fields);

/// The tables and rows that a list of terms matches, cached until the world's structure changes.
class QueryState {
public:
    /// Only a system's queries, whose access the scheduler knows, may be used while systems run.
    QueryState(TermList terms, bool in_system);
    QueryState(const QueryState&) = delete;
    QueryState& operator=(const QueryState&) = delete;

    Database& database() const { return *database_; }
    std::span<const Term> terms() const { return terms_; }
    std::size_t field_count() const { return field_count_; }

    /// Looks at the tables made since the last call. Returns those that can hold a match, by rising id.
    std::span<Table* const> match_tables();
    bool can_match(const Table& table) const;
    /// Whether the entity has and lacks the right components; or would, if `flipped` came or went.
    bool has_components(Entity entity, const Component* flipped = nullptr) const;
    bool matches(Entity entity) const { return has_components(entity) && in_lists(entity); }
    /// From now on it matches only entities in this sorted list, whose owner invalidates the query on changing it.
    void restrict_to(const std::vector<Entity>& list);
    void invalidate() { version_ = 0; }

    /// The run of one entity, in constant time. Throws if it does not match.
    Run run_of(Entity entity);

    void refresh() {
        if (version_ != database_->version()) select();
    }
    /// By table, then row, and never empty. These and the rest need a refresh first.
    std::span<const Run> runs() const { return runs_; }
    std::size_t rows() const { return rows_; }
    std::vector<Entity> entities() const;

    /// Whether anyone wants to hear of the writes.
    bool watched() const { return watched_; }
    /// Notes that the rows of a run up to `end` were handed out for writing.
    void mark_written(const Run& run, std::uint32_t end) const;

    void begin_loop() {
        if (!in_system_) check_outside_system();
        database_->begin_loop();
        refresh();
    }
    void end_loop() { database_->end_loop(); }

private:
    template <class Has>
    bool satisfied(const Has& has) const;
    bool row_matches(const Table& table, Entity entity) const;
    bool in_lists(Entity entity) const;
    void check_outside_system() const;
    void select();
    void bind_fields(std::size_t match);
    void select_rows();
    void add_row(std::size_t match, std::uint32_t row);
    Run make_run(std::size_t match, std::uint32_t begin, std::uint32_t end) const;
    std::size_t match_of(std::uint32_t table) const;

    Database* database_;
    std::uint64_t version_ = 0;
    std::vector<Run> runs_;
    std::size_t rows_ = 0;
    bool watched_ = false;
    bool in_system_;
    bool by_row_ = false; // whether rows of one table can differ in matching
    std::uint32_t field_count_;
    std::vector<Term> terms_;
    std::vector<const std::vector<Entity>*> lists_;
    std::vector<Table*> tables_;
    std::uint32_t tables_seen_ = 1;
    std::uint32_t arrangement_ = 0;
    std::vector<void*> fields_;         // field_count_ for each of tables_
    std::vector<std::uint64_t> places_; // scratch: a place in tables_, and a row
};

/// Marks a run as written once its rows have been visited, so that a tracked set applied meanwhile misses nothing.
class WrittenRun {
public:
    WrittenRun(const QueryState& state, const Run& run) : state_(&state), run_(&run) {}
    WrittenRun(const WrittenRun&) = delete;
    WrittenRun& operator=(const WrittenRun&) = delete;
    ~WrittenRun() {
        if (state_->watched()) state_->mark_written(*run_, run_->end);
    }

private:
    const QueryState* state_;
    const Run* run_;
};

/// One loop over a query. Its end applies the changes that waited for it, which can throw.
class Loop {
public:
    explicit Loop(QueryState& state) : state_(&state) { state.begin_loop(); }
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop() noexcept(false) { state_->end_loop(); }

    QueryState* operator->() const { return state_; }

private:
    QueryState* state_;
};

} // namespace orrery::detail
