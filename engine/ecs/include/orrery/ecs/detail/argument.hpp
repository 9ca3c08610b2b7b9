// Sorts the parameters of a system's function into kinds, and gives them all one interface.
#pragma once

#include <orrery/ecs/detail/field.hpp>
#include <orrery/ecs/detail/param.hpp>
#include <orrery/ecs/slice.hpp>

#include <span>

namespace orrery::detail {

/// Which form of system a parameter implies.
enum class Role : std::uint8_t { Any, Filter, Row, Slice, World };

/// A query field, in a per-entity system.
template <class F>
struct FieldArgument {
    using Value = typename Field<F>::Value;
    using Source = typename Field<F>::Source;
    static constexpr Role role = is_filter<F> ? Role::Filter : Role::Row;
    static constexpr bool isolated = true;

    static void* bind(Binder& binder) {
        Field<F>::describe(binder.rows());
        return nullptr;
    }
    static Source* source(const Call&, const Run& run, std::size_t i) { return static_cast<Source*>(run.fields[i]); }
    static decltype(auto) fetch(Source* source, const Call&, const Entity* entities, std::size_t row) {
        return Field<F>::fetch(source, entities, row);
    }
};

/// A span of a component, in a per-table system.
template <class Span, class T, class F>
struct SpanArgument : FieldArgument<F> {
    static_assert(!is_sparse<T> && !is_tag<std::remove_const_t<T>>,
                  "A tag or a sparse component has no span: use With<T>, or a per-entity system");
    using Source = const Run;
    static constexpr Role role = Role::Slice;

    static Span whole(const Call&, const Run& run, std::size_t i) {
        if constexpr (std::is_same_v<T, const Entity>)
            return Slice(run).entities();
        else
            return run.fields[i] ? Span(static_cast<T*>(run.fields[i]) + run.begin, run.end - run.begin) : Span();
    }
};

struct SliceArgument {
    using Value = void;
    static constexpr Role role = Role::Slice;

    static void* bind(Binder&) { return nullptr; }
    static Slice whole(const Call&, const Run& run, std::size_t) { return Slice(run); }
};

struct WorldArgument {
    using Value = World;
    static constexpr Role role = Role::World;

    static void* bind(Binder&) { return nullptr; }
    static World& whole(const Call& call, const Run&, std::size_t) { return *call.world; }
};

/// What must not be taken twice: `A::Value`, if there is one.
template <class A>
struct ValueOf {
    using Type = void;
};
template <class A>
    requires requires { typename A::Value; }
struct ValueOf<A> {
    using Type = typename A::Value;
};

/// Anything that has a Param.
template <class P>
struct ParamArgument {
    using Value = typename ValueOf<Param<P>>::Type;
    using Source = typename Param<P>::Source;
    static constexpr Role role = Role::Any;
    static constexpr bool isolated = Param<P>::isolated;

    static void* bind(Binder& binder) { return Param<P>::bind(binder); }
    static Source* source(const Call& call, const Run&, std::size_t i) {
        return Param<P>::source(static_cast<typename Param<P>::State*>(call.states[i]), call);
    }
    static P fetch(Source* source, const Call& call, const Entity* entities, std::size_t row) {
        return Param<P>::fetch(source, call, entities[row]);
    }
    static P whole(const Call& call, const Run& run, std::size_t i) {
        return Param<P>::fetch(source(call, run, i), call, Entity{});
    }
};

template <class F>
struct FilterArgument : FieldArgument<F> {
    static F whole(const Call&, const Run&, std::size_t) { return {}; }
};

/// Chooses by the parameter's type `P`, and the same without reference and const.
template <class P, class Bare = std::remove_cvref_t<P>>
struct Argument : FieldArgument<std::remove_reference_t<P>> {
    static_assert(std::is_lvalue_reference_v<P>,
                  "Take a component as T& or const T&, a resource as Res<T>, and the frame's length as Dt");
};

template <class P, class Bare>
    requires requires { typename Param<Bare>::State; }
struct Argument<P, Bare> : ParamArgument<Bare> {};

template <class P>
struct Argument<P, World> : WorldArgument {};
template <class P>
struct Argument<P, Entity> : FieldArgument<Entity> {};
template <class P, class T>
struct Argument<P, T*> : FieldArgument<T*> {};
template <class P, class T>
struct Argument<P, Mut<T>> : FieldArgument<Mut<T>> {};
template <class P, class... Ts>
struct Argument<P, With<Ts...>> : FilterArgument<With<Ts...>> {};
template <class P, class... Ts>
struct Argument<P, Without<Ts...>> : FilterArgument<Without<Ts...>> {};
template <class P, class... Ts>
struct Argument<P, AnyOf<Ts...>> : FilterArgument<AnyOf<Ts...>> {};
template <class P, class... Ts>
struct Argument<P, Changed<Ts...>> : FilterArgument<Changed<Ts...>> {};
template <class P, class... Ts>
struct Argument<P, Added<Ts...>> : FilterArgument<Added<Ts...>> {};
template <class P>
struct Argument<P, Slice> : SliceArgument {};
template <class P, class T>
struct Argument<P, std::span<T>> : SpanArgument<std::span<T>, T, T> {};
template <class P, class T>
struct Argument<P, OptionalSpan<T>> : SpanArgument<OptionalSpan<T>, T, T*> {};

/// Lets a temporary bind to a parameter that is declared by reference.
template <class T>
T& lvalue(T&& value) {
    return static_cast<T&>(value);
}

} // namespace orrery::detail
