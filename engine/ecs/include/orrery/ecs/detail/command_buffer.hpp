#pragma once

#include <orrery/ecs/detail/arena.hpp>
#include <orrery/ecs/detail/bundle.hpp>
#include <orrery/ecs/entity.hpp>

#include <span>

namespace orrery {
class World;
struct QueuedCommand;
} // namespace orrery

namespace orrery::detail {

class Database;

/// Makes one slice of one system wait until it is its turn to draw entity ids.
class IdGate {
public:
    virtual void wait_for_turn() = 0;

protected:
    ~IdGate() = default;
};

/// How to call and destroy a queued function.
struct ClosureType {
    void (*call)(void* closure, World& world);
    void (*destroy)(void* closure);
};

/// Structural changes in the order given, with the values that they will store.
///
/// A command is an item in an arena: an Entity, then its values. Neighbours that do the same with the same types form
/// a streak, which is described once, and is carried out a column at a time where that cannot change the outcome.
class CommandBuffer {
public:
    explicit CommandBuffer(Database& database) : database_(&database) {}
    CommandBuffer(const CommandBuffer&) = delete;
    CommandBuffer& operator=(const CommandBuffer&) = delete;
    ~CommandBuffer();

    bool empty() const { return streaks_.empty(); }

    /// Queues a spawn, and returns its place for `id_of`.
    template <class... Ts>
    Entity* spawn(Ts&&... values) {
        constexpr const BundleType& type = bundle_type<std::remove_cvref_t<Ts>...>;
        std::byte* const item = push(Op::Spawn, &type, type.item, {});
        [[maybe_unused]] const std::uint32_t* offset = type.offsets;
        (store(item + *offset++, static_cast<Ts&&>(values)), ...);
        return reinterpret_cast<Entity*>(item);
    }
    /// These two queue a spawn of values that are moved from.
    Entity* spawn_erased(const BundleType& type, void* const* values);
    Entity* spawn_erased(std::span<Component* const> components, void* const* values);
    /// The id of a queued spawn, which is reserved when first asked for.
    Entity id_of(Entity* spawn);

    void despawn(Entity entity) { push(Op::Despawn, nullptr, {}, entity); }
    template <class T>
    void insert(Entity entity, T&& value, bool replace) {
        constexpr const ComponentType& type = component_type<std::remove_cvref_t<T>>;
        constexpr ItemLayout layout = ItemLayout::of(type.info);
        store(push(replace ? Op::Set : Op::Add, &type, layout, entity) + value_offset(type.info),
              static_cast<T&&>(value));
    }
    void insert_erased(Entity entity, Component& component, void* value, bool replace);
    void remove(Entity entity, const ComponentType& type) { push(Op::Remove, &type, {}, entity); }
    void remove_erased(Entity entity, Component& component) { push(Op::RemoveErased, &component, {}, entity); }

    template <class F>
    void call(F&& function) {
        using Closure = std::remove_cvref_t<F>;
        static constexpr ClosureType type{[](void* closure, World& world) { (*static_cast<Closure*>(closure))(world); },
                                          [](void* closure) { static_cast<Closure*>(closure)->~Closure(); }};
        // Made apart from its item and before it, as moving a closure may throw.
        push_call(type,
                  ::new (extras_.allocate(sizeof(Closure), alignof(Closure))) Closure(static_cast<F&&>(function)));
    }

    /// Carries the commands out, and empties the buffer. One that names a dead entity is dropped. One that throws
    /// does not stop the others: the first exception is thrown at the end.
    void apply(World& world);
    /// Drops the commands. Ids that they reserved stay dead.
    void discard();
    /// Appends the commands, with no system named. Not while they are being applied.
    void list(std::vector<QueuedCommand>& out);

    /// Set while other threads may be drawing ids too.
    IdGate* gate = nullptr;

private:
    enum class Op : std::uint8_t {
        Spawn,
        Despawn,
        Add,
        Set,
        Remove,
        Call,
        SpawnErased,
        AddErased,
        SetErased,
        RemoveErased,
        None
    };
    struct Streak {
        Op op;
        std::uint32_t stride;
        const void* type; // a BundleType, ComponentType or ClosureType; when erased, a Component
        std::byte* begin;
        std::byte* end; // the arena's top stands in for the last streak's
    };
    class Player;

    /// Adds an item. The caller constructs its values.
    std::byte* push(Op op, const void* type, ItemLayout layout, Entity entity) {
        if (op != last_op_ || type != last_type_ || !items_.fits(layout.stride())) start_streak(op, type, layout);
        std::byte* const item = items_.top();
        items_.set_top(item + layout.stride());
        ::new (item) Entity(entity);
        return item;
    }
    template <class T>
    static void store([[maybe_unused]] std::byte* place, T&& value) noexcept {
        using Value = std::remove_cvref_t<T>;
        if constexpr (!is_tag<Value>) ::new (place) Value(static_cast<T&&>(value));
    }
    void start_streak(Op op, const void* type, ItemLayout layout);
    void push_call(const ClosureType& type, void* closure);
    std::span<const Streak> closed_streaks();
    void clear();

    Database* database_;
    Op last_op_ = Op::None;
    const void* last_type_ = nullptr;
    Arena items_;
    std::vector<Streak> streaks_;
    Arena extras_; // closures, and the parts of spawns by id
};

} // namespace orrery::detail
