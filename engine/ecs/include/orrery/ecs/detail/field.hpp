// How each kind of query field is declared, and fetched for a row.
#pragma once

#include <orrery/ecs/detail/query_state.hpp>

namespace orrery::detail {

template <class T>
constexpr Access access_of = std::is_const_v<T> ? Access::Read : Access::Write;

/// `T` or `const T`: required, and handed out by reference.
template <class T>
struct Field {
    static_assert(!std::is_reference_v<T>, "List a query's components as T or const T, without the &");
    using Value = std::remove_const_t<T>;
    using Item = T&;
    /// What `Run::fields` holds for it.
    using Source = std::conditional_t<is_sparse<T>, SparseSet, T>;

    static void describe(TermList& terms) { terms.add(accessed_type<T>(), Presence::Required, access_of<T>); }
    static T& fetch(Source* source, const Entity* entities, std::size_t row) {
        if constexpr (is_tag<Value>)
            return tag_value<Value>;
        else if constexpr (is_sparse<T>)
            return value_at<T>(source->values.data(), source->row_of(entities[row]));
        else
            return source[row];
    }
};

/// `T*` or `const T*`: optional, and null where the entity has none.
template <class T>
struct Field<T*> {
    using Value = std::remove_const_t<T>;
    using Item = T*;
    using Source = typename Field<T>::Source;

    static void describe(TermList& terms) { terms.add(accessed_type<T>(), Presence::Optional, access_of<T>); }
    static T* fetch(Source* source, const Entity* entities, std::size_t row) {
        if constexpr (is_sparse<T>) {
            if (!source->contains(entities[row])) return nullptr;
        }
        return source ? &Field<T>::fetch(source, entities, row) : nullptr;
    }
};

template <class T>
struct Field<Mut<T>> {
    static_assert(!std::is_const_v<T>, "Mut is for writing: to read, take a const T");
    using Value = T;
    using Item = Mut<T>;
    using Source = std::conditional_t<is_sparse<T>, SparseSet, Column>;

    static void describe(TermList& terms) { terms.add(accessed_type<T>(), Presence::Required, Access::WriteOnDemand); }
    static Mut<T> fetch(Source* source, const Entity* entities, std::size_t row) {
        if constexpr (is_sparse<T>)
            return {Field<T>::fetch(source, entities, row), source->values, entities[row]};
        else
            return {value_at<T>(source->data(), row), *source, entities[row]};
    }
};

template <>
struct Field<Entity> {
    using Value = Entity;
    using Item = Entity;
    using Source = void;

    static void describe(TermList&) {}
    static Entity fetch(void*, const Entity* entities, std::size_t row) { return entities[row]; }
};

template <>
struct Field<const Entity> : Field<Entity> {};

/// A field that chooses entities and hands out nothing.
template <class Filter, Presence presence, class... Ts>
struct FilterField {
    static_assert(sizeof...(Ts) > 0, "A filter lists at least one component");
    static constexpr bool filter = true;
    using Value = void;
    using Item = Filter;
    using Source = void;

    static void describe(TermList& terms) {
        (terms.add(component_type<std::remove_const_t<Ts>>, presence, Access::None), ...);
    }
    static Filter fetch(void*, const Entity*, std::size_t) { return {}; }
};

template <class... Ts>
struct Field<With<Ts...>> : FilterField<With<Ts...>, Presence::Required, Ts...> {};
template <class... Ts>
struct Field<Without<Ts...>> : FilterField<Without<Ts...>, Presence::Excluded, Ts...> {};
template <class... Ts>
struct Field<AnyOf<Ts...>> : FilterField<AnyOf<Ts...>, Presence::AnyOf, Ts...> {};

template <class Filter, Since since, class... Ts>
struct ChangeField : FilterField<Filter, Presence::Required, Ts...> {
    static constexpr bool change_filter = true;

    static void describe(TermList& terms) {
        (terms.add(component_type<std::remove_const_t<Ts>>, Presence::Required, Access::Read, since), ...);
    }
};

template <class... Ts>
struct Field<Changed<Ts...>> : ChangeField<Changed<Ts...>, Since::Changed, Ts...> {};
template <class... Ts>
struct Field<Added<Ts...>> : ChangeField<Added<Ts...>, Since::Added, Ts...> {};

template <class F>
constexpr bool is_change_filter = requires { requires Field<F>::change_filter; };

template <class F>
constexpr bool is_filter = requires { requires Field<F>::filter; };

template <class... Fields>
void describe_fields(TermList& terms) {
    static_assert(all_distinct<typename Field<Fields>::Value...>,
                  "A component is taken twice: take it once, as T if it is written at all");
    ((Field<Fields>::describe(terms), terms.end_field()), ...);
}

template <class... Fields>
inline constexpr QueryType query_type{describe_fields<Fields...>, hash_text(type_name<void(Fields*...)>())};

} // namespace orrery::detail
