#pragma once

#include <orrery/ecs/detail/field.hpp>
#include <orrery/ecs/detail/param.hpp>
#include <orrery/ecs/parent.hpp>

#include <string_view>

namespace orrery {
namespace detail {

/// The components that one sub-world parameter declared, in order.
struct Reach {
    Database* database;
    std::vector<Term> terms;

    std::string_view name(Entity entity) const;
    Entity parent(Entity entity) const;
    Children children(Entity entity) const;
    [[noreturn]] void throw_undeclared(const ComponentType& type) const;
};

} // namespace detail

/// As a system's parameter, reaches any entity by id, but only for the listed components: `T` to write, `const T` to
/// read. Any other is an error that names the system and the type.
template <class... Ts>
class SubWorld {
    static_assert(detail::all_distinct<std::remove_const_t<Ts>...>,
                  "A component is taken twice: take it once, as T if it is written at all");

public:
    explicit SubWorld(const detail::Reach& reach) : reach_(&reach) {}

    bool alive(Entity entity) const { return reach_->database->record(entity) != nullptr; }
    /// Empty if it has none.
    std::string_view name(Entity entity) const { return reach_->name(entity); }
    /// Null for a root.
    Entity parent(Entity entity) const { return reach_->parent(entity); }
    Children children(Entity entity) const { return reach_->children(entity); }

    template <class T>
    bool has(Entity entity) const {
        return try_get<const T>(entity) != nullptr;
    }
    /// The entity's T, or null. A `T` counts as written, and a `const T` does not.
    template <class T>
    T* try_get(Entity entity) const {
        static_assert(std::is_const_v<T> || detail::occurrences<const T, Ts...> == 0,
                      "The sub-world only reads this component: ask for const T, or declare it without const");
        constexpr std::size_t place = place_of<const T>();
        if constexpr (place == sizeof...(Ts))
            reach_->throw_undeclared(detail::accessed_type<const T>());
        else
            return reach_->database->template value<T>(entity, reach_->terms[place].component);
    }
    /// The same, but throws if there is none.
    template <class T>
    T& get(Entity entity) const {
        if (T* const value = try_get<T>(entity)) return *value;
        reach_->database->throw_missing(entity, detail::accessed_type<const T>());
    }

private:
    template <class T>
    static constexpr std::size_t place_of() {
        std::size_t place = 0;
        static_cast<void>(((std::is_same_v<T, const Ts> || (++place, false)) || ...));
        return place;
    }

    const detail::Reach* reach_;
};

template <class... Ts>
struct detail::Param<SubWorld<Ts...>> : SharedParam<Reach> {
    static Reach* bind(Binder& binder) { return &binder.reach(describe_fields<Ts...>); }
    static SubWorld<Ts...> fetch(Reach* reach, const Call&, Entity) { return SubWorld<Ts...>(*reach); }
};

} // namespace orrery
