#pragma once

#include <orrery/ecs/detail/bundle.hpp>
#include <orrery/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace orrery {
class World;
}

namespace orrery::detail {

class Database;

/// Bump allocation in blocks that never move and are kept for the next frame.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    void* allocate(std::size_t size, std::size_t alignment) {
        const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(next_)) & (alignment - 1);
        if (padding + size > left_) [[unlikely]]
            return allocate_from_next_block(size, alignment);
        std::byte* const memory = next_ + padding;
        next_ = memory + size;
        left_ -= padding + size;
        return memory;
    }
    /// Forgets all allocations, without running destructors.
    void reset();

private:
    struct Block {
        std::byte* memory;
        std::size_t size;
    };

    void* allocate_from_next_block(std::size_t size, std::size_t alignment);

    std::byte* next_ = nullptr;
    std::size_t left_ = 0;
    std::vector<Block> blocks_;
    std::size_t used_blocks_ = 0;
};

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
class CommandBuffer {
public:
    explicit CommandBuffer(Database& database) : database_(&database) {}
    CommandBuffer(const CommandBuffer&) = delete;
    CommandBuffer& operator=(const CommandBuffer&) = delete;
    ~CommandBuffer();

    bool empty() const { return commands_.empty(); }

    /// Queues a spawn, and returns its place for `id_of`.
    template <class... Ts>
    std::size_t spawn(Ts&&... values) {
        auto** const stored = static_cast<void**>(arena_.allocate(sizeof(void*) * sizeof...(Ts), alignof(void*)));
        [[maybe_unused]] std::size_t i = 0;
        ((stored[i++] = store(static_cast<Ts&&>(values))), ...);
        commands_.push_back({Op::Spawn, {}, &bundle_type<std::remove_cvref_t<Ts>...>, stored});
        return commands_.size() - 1;
    }
    /// Queues a spawn of values that are moved from.
    std::size_t spawn_erased(const std::vector<Component*>& components, void* const* values);
    /// The id of a queued spawn, which is reserved when first asked for.
    Entity id_of(std::size_t spawn);

    void despawn(Entity entity) { commands_.push_back({Op::Despawn, entity}); }
    template <class T>
    void insert(Entity entity, T&& value, bool replace) {
        void* const stored = store(static_cast<T&&>(value));
        commands_.push_back({replace ? Op::Set : Op::Add, entity, &component_type<std::remove_cvref_t<T>>, stored});
    }
    void insert_erased(Entity entity, Component& component, void* value, bool replace);
    void remove(Entity entity, const ComponentType& type) { commands_.push_back({Op::Remove, entity, &type}); }
    void remove_erased(Entity entity, Component& component) {
        commands_.push_back({Op::RemoveErased, entity, &component});
    }

    template <class F>
    void call(F&& function) {
        using Closure = std::remove_cvref_t<F>;
        static constexpr ClosureType type{[](void* closure, World& world) { (*static_cast<Closure*>(closure))(world); },
                                          [](void* closure) { static_cast<Closure*>(closure)->~Closure(); }};
        void* const memory = arena_.allocate(sizeof(Closure), alignof(Closure));
        commands_.push_back({Op::Call, {}, &type, ::new (memory) Closure(static_cast<F&&>(function))});
    }

    /// Carries the commands out, and empties the buffer. One that names a dead entity is dropped. One that throws
    /// does not stop the others: the first exception is thrown at the end.
    void apply(World& world);
    /// Drops the commands. Ids that they reserved stay dead.
    void discard();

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
        RemoveErased
    };
    struct Command {
        Op op;
        Entity entity;
        const void* type = nullptr; // a BundleType, ComponentType or ClosureType; when erased, Component or a list
        void* payload = nullptr;
    };

    template <class T>
    void* store(T&& value) {
        using Value = std::remove_cvref_t<T>;
        if constexpr (is_tag<Value>)
            return &tag_value<Value>;
        else
            return ::new (arena_.allocate(sizeof(Value), alignof(Value))) Value(static_cast<T&&>(value));
    }
    void* store_erased(const TypeInfo& type, void* value);
    void carry_out(const Command& command, World& world);
    void cancel_spawn(const Command& command);
    static void destroy_payload(const Command& command);

    Database* database_;
    std::vector<Command> commands_;
    Arena arena_;
};

} // namespace orrery::detail
