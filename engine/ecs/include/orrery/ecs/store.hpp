#pragma once

#include <orrery/ecs/detail/database.hpp>
#include <orrery/ecs/error.hpp>
#include <orrery/ecs/name.hpp>
#include <orrery/ecs/parent.hpp>
#include <orrery/ecs/query.hpp>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace orrery {

namespace detail {

template <class T>
void construct_in(Column& column, std::size_t row, T& value) noexcept {
    if constexpr (!is_tag<T>) ::new (&value_at<T>(column.data(), row)) T(std::move(value));
}

template <class T>
void fill(void* to, const void* value, std::size_t count) noexcept {
    if constexpr (!is_tag<T>) {
        if (std::is_trivially_copyable_v<T> && count * sizeof(T) > std::size_t{4} << 20)
            return repeat_past_cache(to, value, sizeof(T), count);
        const T copy = *static_cast<const T*>(value);
        for (std::size_t i = 0; i < count; ++i) ::new (static_cast<T*>(to) + i) T(copy);
    }
}

/// Whether a whole column can be filled with no way to fail halfway.
template <class T>
constexpr bool fillable = !is_sparse<T> && std::is_nothrow_copy_constructible_v<T>;

} // namespace detail

/// A value of a component that is known by id. It is moved from, and stays its owner's to destroy.
struct ComponentValue {
    ComponentId id;
    void* value;
};

/// The data half of a World: entities, components, resources and queries.
///
/// Inside a loop over a query, spawning, despawning, adding, setting and removing wait for the end of the outermost
/// loop, as commands do. Otherwise they take effect at once, and invalidate references to components.
class Store {
public:
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    // Entities

    /// Makes an entity, writing the values straight into its final table.
    template <class... Ts>
    [[gnu::always_inline]] inline Entity spawn(Ts... values);
    /// Makes `count` entities with copies of the values.
    template <class... Ts>
    Batch spawn_batch(std::size_t count, Ts... values) {
        return spawn_many<true>(count, values...);
    }
    /// Despawns an entity and its descendants. False if it was dead already.
    bool despawn(Entity entity);
    bool alive(Entity entity) const { return database_.record(entity) != nullptr; }
    /// How many entities the game has. Systems and phases are not counted.
    std::size_t size() const { return database_.entities().live(); }
    /// The game's entities by rising slot.
    std::vector<Entity> entities() const;

    // Components

    /// Gives the entity a T unless it has one, which then keeps its value. Throws if the entity is dead.
    template <class T>
    void add(Entity entity, T value = T{}) {
        insert(entity, value, false);
    }
    /// Gives the entity a T, replacing any that it has. Throws if the entity is dead.
    template <class T>
    void set(Entity entity, T value) {
        insert(entity, value, true);
    }
    /// False if there was none to remove.
    template <class T>
    bool remove(Entity entity) {
        return remove(entity, database_.component(detail::component_type<T>));
    }
    template <class T>
    bool has(Entity entity) const {
        return database_.cell(entity, database_.find(detail::accessed_type<const T>())).column != nullptr;
    }

    /// The entity's T, or null. A `T` counts as written, and a `const T` does not.
    template <class T>
    [[gnu::always_inline]] T* try_get(Entity entity) {
        return database_.reach<T>(entity, detail::accessed_type<T>());
    }
    template <class T>
    const T* try_get(Entity entity) const {
        return database_.value<const T>(entity, database_.find_unlocked(detail::accessed_type<const T>()));
    }
    /// The same, but throws if there is none.
    template <class T>
    [[gnu::always_inline]] T& get(Entity entity) {
        if (T* const value = try_get<T>(entity)) return *value;
        database_.throw_missing(entity, detail::accessed_type<T>());
    }
    template <class T>
    const T& get(Entity entity) const {
        if (const T* const value = try_get<T>(entity)) return *value;
        database_.throw_missing(entity, detail::accessed_type<const T>());
    }

    // Names and the hierarchy

    /// Empty if it has none.
    std::string_view name(Entity entity) const;
    /// The game entity of that name with the lowest slot, or null. The first call builds an index.
    Entity find(std::string_view name) const;
    /// Null for a root.
    Entity parent(Entity entity) const;
    /// Sets the child's Parent, or with a null parent removes it.
    void set_parent(Entity child, Entity parent);
    /// Empty for an entity that is dead.
    Children children(Entity entity) const;
    /// The entity as messages show it: its name if it has one, and its id.
    std::string describe(Entity entity) const { return database_.describe(entity); }

    // Queries and bulk changes

    /// A handle to the world's cached query of these fields. It stays current, and is good as long as the world.
    template <class... Fields>
    Query<Fields...> query() {
        static_assert(!(detail::is_change_filter<Fields> || ...),
                      "Changed and Added mean since a system last ran: outside one, use a TrackedSet");
        return Query<Fields...>(database_.query(detail::query_type<Fields...>));
    }
    /// Adds a T to all that the query matches. Where it can, it moves whole columns and not rows.
    template <class T, class... Fields>
    void add_all(const Query<Fields...>& query, T value = T{});
    template <class T, class... Fields>
    void remove_all(const Query<Fields...>& query) {
        remove_all(query.state(), database_.component(detail::component_type<T>));
    }
    template <class... Fields>
    void despawn_all(const Query<Fields...>& query) {
        database_.despawn_all(query.state());
    }

    // Resources: one value of a type for the whole world

    /// Constructs the resource in place, replacing any that there is. It need not be movable.
    template <class T, class... Args>
    T& emplace_resource(Args&&... args) {
        database_.require_unlocked("add a resource");
        T* const value = new T(std::forward<Args>(args)...);
        database_.set_resource(detail::resource_type<T>, value, [](void* old) { delete static_cast<T*>(old); });
        return *value;
    }
    template <class T>
    T& set_resource(T value) {
        return emplace_resource<T>(std::move(value));
    }
    template <class T>
    void remove_resource() {
        database_.set_resource(detail::resource_type<T>, nullptr, nullptr);
    }
    /// Null if there is none.
    template <class T>
    T* try_resource() {
        return static_cast<T*>(resource_value(detail::resource_type<std::remove_const_t<T>>, false));
    }
    template <class T>
    const T* try_resource() const {
        return static_cast<T*>(resource_value(detail::resource_type<std::remove_const_t<T>>, false));
    }
    /// Throws if there is none.
    template <class T>
    T& resource() {
        return *static_cast<T*>(resource_value(detail::resource_type<std::remove_const_t<T>>, true));
    }
    template <class T>
    const T& resource() const {
        return *static_cast<T*>(resource_value(detail::resource_type<std::remove_const_t<T>>, true));
    }
    /// What messages and listings call the resource, in place of its type's name.
    template <class T>
    void name_resource(std::string_view name) {
        database_.resource(detail::resource_type<T>).name = name;
    }

    // Components by id, for code that meets them at run time

    /// The id of T. A type needs no registering; it then goes by the compiler's name for it.
    template <class T>
    ComponentId component() {
        return database_.component(detail::component_type<T>).id;
    }
    /// Gives T the name that identifies it in files and listings. Throws if T or the name is taken otherwise.
    template <class T>
    ComponentId component(std::string_view name) {
        database_.rename(database_.component(detail::component_type<T>), name);
        return component<T>();
    }
    /// Defines a component that has no C++ type. It is stored like any other.
    ComponentId define_component(const TypeInfo& info) { return database_.define(info).id; }
    /// `ComponentId::None` if no component has that name.
    ComponentId find_component(std::string_view name) const;
    const TypeInfo& component_info(ComponentId id) const { return database_.component(id).info; }
    /// The entity's components by rising id; none if it is dead.
    std::vector<ComponentId> components_of(Entity entity) const;

    /// As `spawn`. Throws if a component is listed twice.
    Entity spawn_by_id(std::span<const ComponentValue> values);
    /// As `set`.
    void set_by_id(Entity entity, ComponentValue value);
    /// As `remove`.
    bool remove_by_id(Entity entity, ComponentId id) { return remove(entity, database_.component(id)); }
    /// Null if the entity has none.
    const void* read_by_id(Entity entity, ComponentId id) const;
    /// The same, and the value counts as written. Throws for an immutable component.
    void* write_by_id(Entity entity, ComponentId id);

    /// For the engine's own parts, and no promise to anyone else.
    detail::Database& database() { return database_; }
    const detail::Database& database() const { return database_; }

protected:
    explicit Store(World& world) : database_(world) {}
    ~Store() = default;

    /// Covers the ids, the order of rows, who has which component, names and the hierarchy.
    std::uint64_t hash_entities() const;

private:
    template <class...>
    friend class Commands;

    /// Without `list_ids` the batch is empty, and takes no memory.
    template <bool list_ids, class... Ts>
    Batch spawn_many(std::size_t count, const Ts&... values);
    template <class T>
    void insert(Entity entity, T& value, bool replace) {
        detail::Component& component = database_.component(detail::component_type<T>);
        if constexpr (detail::is_sparse<T>) {
            detail::SparseSet& set = *component.sparse;
            if (database_.direct() && component.observers.empty() && alive(entity) && !set.contains(entity))
                [[likely]] {
                detail::construct_in(set.values, set.push(entity), value);
                return database_.invalidate();
            }
        }
        insert(entity, component, &value, replace);
    }
    void insert(Entity entity, detail::Component& component, void* value, bool replace);
    bool remove(Entity entity, detail::Component& component);
    void remove_all(detail::QueryState& query, detail::Component& component);
    /// By value once more, so that the quick path can keep the values in registers.
    template <class... Ts>
    [[gnu::noinline]] Entity spawn_slowly(Ts... values) {
        void* const pointers[] = {&values..., nullptr};
        return spawn_erased(detail::bundle_type<Ts...>, pointers);
    }
    Entity spawn_erased(const detail::BundleType& type, void* const* values);
    void* resource_value(const detail::ResourceType& type, bool required) const;

    detail::Database database_;
};

template <class... Ts>
Entity Store::spawn(Ts... values) {
    if constexpr (!(detail::is_sparse<Ts> || ...)) {
        if (database_.direct()) [[likely]] {
            const detail::Bundle& bundle = database_.bundle(detail::bundle_type<Ts...>);
            if (!bundle.table->observed) [[likely]] {
                [[maybe_unused]] const std::size_t row = bundle.table->size();
                const Entity entity = database_.append(*bundle.table);
                [[maybe_unused]] detail::Column* const* column = bundle.columns.data();
                (detail::construct_in(**column++, row, values), ...);
                return entity;
            }
        }
    }
    return spawn_slowly<Ts...>(std::move(values)...);
}

template <bool list_ids, class... Ts>
Batch Store::spawn_many(std::size_t count, const Ts&... values) {
    static_assert((std::is_copy_constructible_v<Ts> && ...), "spawn_batch copies its values: spawn these one by one");
    if constexpr ((detail::fillable<Ts> && ...)) {
        const detail::Bundle* bundle = database_.direct() ? &database_.bundle(detail::bundle_type<Ts...>) : nullptr;
        if (bundle && !bundle->table->observed) {
            bundle->table->reserve(count);
            [[maybe_unused]] detail::Column* const* column = bundle->columns.data();
            (detail::fill<Ts>((*column++)->at(bundle->table->size()), &values, count), ...);
            return database_.append_many(*bundle->table, count, list_ids);
        }
    }
    std::vector<Entity> made;
    if (list_ids) made.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        if (const Entity entity = spawn(values...); list_ids) made.push_back(entity);
    return Batch(std::move(made));
}

template <class T, class... Fields>
void Store::add_all(const Query<Fields...>& query, T value) {
    static_assert(std::is_copy_constructible_v<T>, "add_all copies its value: add this component in a loop");
    if constexpr (detail::fillable<T>) {
        detail::Component& component = database_.component(detail::component_type<T>);
        if (database_.add_to_tables(query.state(), component, &value, detail::fill<T>)) return;
    }
    for (const Entity entity : query.entities()) add(entity, value);
}

} // namespace orrery
