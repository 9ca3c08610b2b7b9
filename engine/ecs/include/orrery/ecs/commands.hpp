#pragma once

#include <orrery/ecs/detail/param.hpp>
#include <orrery/ecs/detail/piece.hpp>
#include <orrery/ecs/parent.hpp>

#include <utility>

namespace orrery {

/// In `Commands<...>`, these declare what the commands do to which components. A later system that uses one of those
/// then gets a sync point before it, and so sees the change in the same phase.
template <class... Ts>
struct Adds {};
template <class... Ts>
struct Sets {};
template <class... Ts>
struct Removes {};

/// An entity that is queued to be spawned. Turn it into an Entity to use or keep it.
class Spawned {
public:
    Spawned(detail::CommandBuffer& buffer, Entity* place) : buffer_(&buffer), place_(place) {}
    Spawned(const Spawned&) = delete;
    Spawned& operator=(const Spawned&) = delete;

    /// The entity's final id, which can be stored at once and is alive from the sync point.
    /// Ids are drawn in serial order, so this may wait for earlier systems with commands. A spawn whose id nobody asks
    /// for never waits, and gets its id at the sync point.
    Entity id() const { return buffer_->id_of(place_); }
    operator Entity() const { return id(); }

private:
    detail::CommandBuffer* buffer_;
    Entity* place_;
};

/// Queues structural changes until the next sync point. They apply in the order of the systems, then of the rows, then
/// as given. A command for an entity that is dead by then is dropped, and so is the spawn of a child of one.
template <class... Declarations>
class Commands {
public:
    explicit Commands(detail::CommandBuffer& buffer) : buffer_(&buffer) {}
    /// So that a helper function can take `Commands<>` from any system.
    operator Commands<>() const
        requires(sizeof...(Declarations) > 0)
    {
        return Commands<>(*buffer_);
    }

    template <class... Ts>
    Spawned spawn(Ts... values) const {
        return {*buffer_, queue().spawn(std::move(values)...)};
    }
    /// Spawns `count` entities with copies of the values.
    template <class... Ts>
    void spawn_batch(std::size_t count, Ts... values) const {
        queue().call([count, ... values = std::move(values)](auto& world) {
            if ((attachable(world, values) && ...)) world.template spawn_many<false>(count, values...);
        });
    }
    void despawn(Entity entity) const { queue().despawn(entity); }

    /// Gives the entity a T unless it has one by then.
    template <class T>
    void add(Entity entity, T value = T{}) const {
        queue().insert(entity, std::move(value), false);
    }
    /// Gives the entity a T, replacing any that it has.
    template <class T>
    void set(Entity entity, T value) const {
        queue().insert(entity, std::move(value), true);
    }
    template <class T>
    void remove(Entity entity) const {
        queue().remove(entity, detail::component_type<T>);
    }
    /// Sets the child's Parent, or with a null parent removes it.
    void set_parent(Entity child, Entity parent) const {
        if (parent)
            set(child, Parent{parent});
        else
            remove<Parent>(child);
    }

    /// Queues a call of `function(World&)`, on the main thread, in its place among the commands.
    template <class F>
    void call(F function) const {
        queue().call(std::move(function));
    }

private:
    detail::CommandBuffer& queue() const {
        detail::require_own_queue();
        return *buffer_;
    }
    template <class W, class T>
    static bool attachable([[maybe_unused]] const W& world, [[maybe_unused]] const T& value) {
        if constexpr (std::is_same_v<T, Parent>)
            return world.alive(value.entity);
        else
            return true;
    }

    detail::CommandBuffer* buffer_;
};

namespace detail {

template <class D>
struct Declaration {
    static_assert(!std::is_same_v<D, D>, "Commands takes declarations: Commands<Adds<T>, Sets<U>, Removes<V>>");
};

template <bool sets, class... Ts>
struct Defers {
    static void bind([[maybe_unused]] Binder& binder) { (binder.defer(component_type<Ts>, sets), ...); }
};
template <class... Ts>
struct Declaration<Adds<Ts...>> : Defers<false, Ts...> {};
template <class... Ts>
struct Declaration<Sets<Ts...>> : Defers<true, Ts...> {};
template <class... Ts>
struct Declaration<Removes<Ts...>> : Defers<false, Ts...> {};

template <class... Declarations>
struct Param<Commands<Declarations...>> : SharedParam<void> {
    static void* bind(Binder& binder) {
        binder.use_commands();
        (Declaration<Declarations>::bind(binder), ...);
        return nullptr;
    }
    static Commands<Declarations...> fetch(void*, const Call& call, Entity) {
        return Commands<Declarations...>(*call.commands);
    }
};

} // namespace detail
} // namespace orrery
