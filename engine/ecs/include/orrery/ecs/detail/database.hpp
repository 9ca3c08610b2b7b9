#pragma once

#include <orrery/ecs/batch.hpp>
#include <orrery/ecs/detail/bundle.hpp>
#include <orrery/ecs/detail/command_buffer.hpp>
#include <orrery/ecs/detail/component.hpp>
#include <orrery/ecs/detail/entity_range.hpp>
#include <orrery/ecs/detail/table.hpp>
#include <orrery/ecs/detail/type_map.hpp>

#include <span>
#include <string>

namespace orrery::detail {

class QueryState;
class TermList;
struct Catalog;

/// Where one value is, or nowhere.
struct Cell {
    Column* column = nullptr;
    std::uint32_t row = 0;
};

/// The terms of a query type.
struct QueryType {
    void (*describe)(TermList&);
    std::uint64_t hash;
};

/// Constructs `count` copies of `value`.
using Fill = void (*)(void* to, const void* value, std::size_t count);

/// Throws if the code that is running may not write a component that has an owner.
class WriteGuard {
public:
    virtual void check(const Component& component, Entity entity) const = 0;
    virtual void check(const QueryState& query) const = 0;

protected:
    ~WriteGuard() = default;
};

/// The storage of a world with the types erased: what Store's templates are thin over. It knows no scheduler.
class Database {
public:
    explicit Database(World& world);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    // Types. The const look-ups give null for one that is not known, and are safe on many threads.

    Component& component(const ComponentType& type) {
        const TypeMap::Entry& entry = types_.first_try(type.hash);
        return entry.key == &type ? *static_cast<Component*>(entry.value) : learn(type);
    }
    Component* find(const ComponentType& type) const {
        const TypeMap::Entry& entry = types_.first_try(type.hash);
        return entry.key == &type ? static_cast<Component*>(entry.value) : find_slowly(type);
    }
    Component& component(ComponentId id) const;
    Component& define(const TypeInfo& info);
    void rename(Component& component, std::string_view name);

    Bundle& bundle(const BundleType& type) {
        const TypeMap::Entry& entry = types_.first_try(type.hash);
        return entry.key == &type ? *static_cast<Bundle*>(entry.value) : learn(type);
    }
    QueryState& query(const QueryType& type);

    Resource& resource(const ResourceType& type);
    Resource* find(const ResourceType& type) const {
        void* const found = types_.find(&type, type.hash);
        return found ? static_cast<Resource*>(found) : find_by_cpp_name(type);
    }
    /// Takes over `value`, or with null removes the resource.
    void set_resource(const ResourceType& type, void* value, void (*destroy)(void*));

    // Entities

    /// Null unless the entity is alive.
    Record* record(Entity entity) const {
        Record* found = nullptr;
        if (entities_.covers(entity.index())) [[likely]]
            found = &entities_[entity.index()];
        else if (pipeline_entities_.covers(entity.index() ^ Entity::pipeline_bit))
            found = &pipeline_entities_[entity.index() ^ Entity::pipeline_bit];
        return found && found->generation == entity.generation() && found->table != 0 ? found : nullptr;
    }
    Cell cell(Entity entity, const Component* component) const {
        const Record* const where = record(entity);
        return where && component ? cell(entity, *where, *component) : Cell{};
    }
    static Cell cell(Entity entity, const Record& where, const Component& component) {
        if (!component.sparse) return {component.column_in(where.table), static_cast<std::uint32_t>(where.row)};
        const std::uint32_t row = component.sparse->row_of(entity);
        return row == SparseSet::absent ? Cell{} : Cell{&component.sparse->values, row};
    }
    /// The entity's T or `const T`, or null. A T counts as written.
    ///
    /// A random look-up waits for its record to come from memory. The fewer instructions depend on that record, the
    /// more look-ups the processor keeps waiting at once, so the way from it to the value is as short as can be.
    template <class T>
    [[gnu::always_inline]] T* value(Entity entity, const Component* component) const {
        if (!component) return nullptr;
        if (is_sparse<T> || !entities_.covers(entity.index())) [[unlikely]] {
            const Cell found = is_sparse<T> ? cell(entity, component) : cell_in_pipeline(entity, *component);
            if (!found.column) return nullptr;
            if constexpr (!std::is_const_v<T>) found.column->mark(entity);
            return &value_at<T>(found.column->data(), found.row);
        }
        const Record where = entities_[entity.index()];
        std::byte* const first = component->first_values[where.table];
        if (where.generation != entity.generation() || !first) return nullptr;
        T& found = value_at<T>(first, where.row);
        if constexpr (!std::is_const_v<T>) {
            if (component->only_log && !locked())
                component->only_log->mark(entity);
            else if (!component->logs.empty())
                mark(entity, where, *component);
        }
        return &found;
    }

    /// The same for code that has the whole world. It throws while systems run, and checks a write against the owner.
    template <class T>
    [[gnu::always_inline]] T* reach(Entity entity, const ComponentType& type) {
        constexpr bool write = !std::is_const_v<T>;
        const TypeMap::Entry& entry = types_.first_try(type.hash);
        if constexpr (!is_sparse<T> && !(write && !owner_of<std::remove_const_t<T>>.empty())) {
            if (entry.key == &type && entities_.offers(entity.index())) [[likely]] {
                const Component& component = *static_cast<const Component*>(entry.value);
                const Record where = entities_[entity.index()];
                std::byte* const first = component.first_values[where.table];
                if (where.generation != entity.generation() || !first) [[unlikely]]
                    return nullptr;
                if constexpr (write) {
                    if (component.only_log)
                        component.only_log->mark(entity);
                    else if (!component.logs.empty())
                        component.mark(entity);
                }
                return &value_at<T>(first, where.row);
            }
        }
        void* const found = reach_slowly(entity, type, write);
        return found ? &value_at<T>(found, 0) : nullptr;
    }
    Component* find_unlocked(const ComponentType& type) const;

    EntityRange& entities() { return entities_; }
    const EntityRange& entities() const { return entities_; }
    EntityRange& range_of(Entity entity) { return entity.in_pipeline() ? pipeline_entities_ : entities_; }
    Entity reserve_pipeline_entity() { return pipeline_entities_.reserve(); }
    /// The live game entity in a slot, or null.
    Entity entity_at(std::uint32_t index) const {
        return entities_.covers(index) && entities_[index].table ? Entity(index, entities_[index].generation)
                                                                 : Entity{};
    }
    /// By id, so the first is null.
    std::span<Table* const> tables() const { return tables_; }
    Table& table_for(std::span<Component* const> components);
    /// Numbers the tables anew, these first. The others are destroyed, but for those with systems or phases in them.
    /// No table may hold a game's entity.
    void arrange_tables(std::vector<Table*> order);
    /// Changes when that has happened, which leaves no list of tables good.
    std::uint32_t arrangement() const { return arrangement_; }
    /// The table that differs by that component alone.
    Table& toggled(Table& table, Component& component) {
        Table* const known = component.toggled[table.id()];
        return known ? *known : find_toggled(table, component);
    }

    // Structural changes, which take effect at once. Values are moved from, and stay their callers' to destroy.

    /// Adds a row for a new entity. The caller constructs the values, and there is no observer to tell.
    Entity append(Table& table) {
        table.reserve(1);
        const Entity entity = entities_.create(table.id(), table.size());
        table.push(entity);
        ++version_;
        return entity;
    }
    /// The same for many, once the caller has reserved room and constructed the values. Lists their ids if asked to.
    Batch append_many(Table& table, std::size_t count, bool list_ids);
    /// `reserved` is the id to use, or null for the next.
    Entity spawn(Table& table, std::span<Component* const> components, void* const* values, Entity reserved = {});
    bool despawn(Entity entity);
    /// False if the entity is dead.
    bool insert(Entity entity, Component& component, void* value, bool replace);
    bool remove(Entity entity, Component& component);

    // The same on all that a query matches. The first two move whole tables, and do nothing and say so if they cannot.

    bool add_to_tables(QueryState& query, Component& component, const void* value, Fill fill);
    bool remove_from_tables(QueryState& query, Component& component);
    void despawn_all(QueryState& query);

    // When changes are allowed

    /// Whether structural changes take effect at once: not inside a loop over a query, nor while systems run.
    bool direct() const { return holds_ == 0; }
    /// Where they wait during a loop. Throws while systems run.
    CommandBuffer& deferred();
    void begin_loop();
    /// Applies what waited, if that was the outermost loop.
    void end_loop();
    /// While locked, many threads read the storage, and whatever would change its shape throws.
    bool locked() const { return (holds_ & lock_bit) != 0; }
    void lock() {
        holds_ |= lock_bit;
        entities_.close();
    }
    void unlock();
    void require_unlocked(std::string_view action) const {
        if (locked()) [[unlikely]]
            throw_locked(action);
    }

    /// Changes whenever a row or a column may have moved.
    std::uint64_t version() const { return version_; }
    void invalidate() { ++version_; }
    /// Changes whenever a resource comes or goes.
    std::uint64_t resource_version() const { return resource_version_; }

    /// Set while a system has the whole world, and while its commands are applied.
    const WriteGuard* write_guard = nullptr;
    void check_write(const Component& component, Entity entity) const {
        if (write_guard && !component.info.owner.empty()) [[unlikely]]
            write_guard->check(component, entity);
    }

    void observe(Component& component, ComponentObserver& observer);
    void unobserve(Component& component, ComponentObserver& observer);

    /// The parts that inline code does not need.
    Catalog& catalog() const { return *catalog_; }

    /// The entity as messages show it: its name if it has one, and its id.
    std::string describe(Entity entity) const;
    /// Empty if it has none.
    std::string_view name_of(Entity entity) const;
    std::string name_of(const ComponentType& type) const;
    [[noreturn]] void throw_missing(Entity entity, const ComponentType& type) const;
    [[noreturn]] void throw_missing(const ResourceType& type) const;
    [[noreturn]] void throw_dead(Entity entity, const Component& component) const;

private:
    static constexpr std::uint32_t lock_bit = 0x8000'0000;

    [[noreturn]] static void throw_locked(std::string_view action);
    void protect_pipeline_entity(Entity entity, const Component& component) const;
    [[gnu::cold]] Cell cell_in_pipeline(Entity entity, const Component& component) const;
    void mark(Entity entity, Record where, const Component& component) const;
    [[gnu::cold]] Component& learn(const ComponentType& type);
    [[gnu::cold]] Bundle& learn(const BundleType& type);
    [[gnu::cold]] Component* find_slowly(const ComponentType& type) const;
    Resource* find_by_cpp_name(const ResourceType& type) const;
    void* reach_slowly(Entity entity, const ComponentType& type, bool write);
    [[gnu::cold]] Table& find_toggled(Table& table, Component& component);
    Record* record_if_unheard(Entity entity, const Component& component) const;
    [[gnu::noinline]] bool insert_slowly(Entity entity, Component& component, void* value, bool replace);
    [[gnu::noinline]] bool remove_slowly(Entity entity, Component& component);
    Cell toggle(Record& record, Component& component);
    void move_table(Table& table, Table& target);
    void despawn_one(Entity entity, const Record& record);
    void warn_observers(Entity entity, Table& table);

    EntityRange entities_{0};
    std::uint64_t version_ = 1;
    std::uint32_t holds_ = 0; // the depth of loops, and lock_bit
    std::uint32_t arrangement_ = 0;
    std::vector<Table*> tables_;
    std::vector<Component*> sparse_components_;
    EntityRange pipeline_entities_{Entity::pipeline_bit};
    std::uint64_t resource_version_ = 1;
    World* world_;
    TypeMap types_;
    Catalog* catalog_; // owned
};

} // namespace orrery::detail
