// How the types in a command's or a callback's signature turn into ScriptValues and back.
#pragma once

#include <orrery/app/script_call.hpp>

#include <cmath>
#include <functional>
#include <tuple>

namespace orrery {

/// As a command's parameter, an entity that may be dead, or none. A plain Entity is checked to be alive.
struct AnyEntity {
    Entity entity;
};

/// One parameter or result, as messages, the reference and definition files show it.
struct ScriptParameter {
    /// Empty for a result.
    std::string name;
    /// Text of any kind is a String, and a ScriptValue is Any.
    const reflect::Type* type = nullptr;
    /// Whether it may be left out or be nil.
    bool optional = false;
    /// Whether it stands for all the arguments that are left.
    bool rest = false;
};

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <class T>
concept Several = requires { std::tuple_size<T>::value; } && !reflect::detail::Extended<T> && !requires(T t) { t[0]; };
template <class T>
concept ScriptText = std::same_as<T, std::string> || std::same_as<T, std::string_view>;
using ScriptRest = std::span<const ScriptValue>;

template <class T>
ScriptParameter script_parameter() {
    if constexpr (is_optional<T>)
        return {.type = script_parameter<typename T::value_type>().type, .optional = true};
    else if constexpr (ScriptText<T>)
        return {.type = &reflect::type_of<std::string>()};
    else if constexpr (std::same_as<T, AnyEntity>)
        return script_parameter<std::optional<Entity>>();
    else if constexpr (std::same_as<T, ScriptValue> || std::same_as<T, ScriptRest>)
        return {.type = &reflect::type_of<reflect::Value>(), .rest = std::same_as<T, ScriptRest>};
    else {
        static_assert(reflect::Reflected<T>, "Scripts cannot take or give this type: it is not reflected");
        return {.type = &reflect::type_of<T>()};
    }
}

template <class T>
std::vector<ScriptParameter> script_results() {
    if constexpr (std::is_void_v<T>) {
        return {};
    } else if constexpr (is_optional<T>) {
        std::vector<ScriptParameter> results = script_results<typename T::value_type>();
        for (ScriptParameter& result : results) result.optional = true;
        return results;
    } else if constexpr (Several<T>) {
        static_assert(std::tuple_size_v<T> <= ScriptCall::max_results, "Too many results: return a struct");
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return std::vector{script_parameter<std::remove_cvref_t<std::tuple_element_t<I, T>>>()...};
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
        return {script_parameter<T>()};
    }
}

// The slow ways, which throw an Error that names the parameter.
Entity script_entity(const ScriptCall& call, const ScriptParameter& parameter, ScriptValue value, bool must_live);
[[noreturn]] void refuse_argument(const ScriptParameter& parameter, std::string_view expected, ScriptValue value);

template <class T>
[[gnu::always_inline]] inline T from_script(ScriptCall& call, const ScriptParameter& parameter, ScriptValue value) {
    using Kind = ScriptValue::Kind;
    if constexpr (is_optional<T>) {
        return value.is_nil() ? T() : T(from_script<typename T::value_type>(call, parameter, value));
    } else if constexpr (std::same_as<T, ScriptValue>) {
        return value;
    } else if constexpr (std::same_as<T, Entity>) {
        if (value.kind() == Kind::Integer) [[likely]] {
            const Entity entity = Entity::from_bits(static_cast<std::uint64_t>(value.integer()));
            if (!entity.in_pipeline() && call.world().alive(entity)) [[likely]]
                return entity;
        }
        return script_entity(call, parameter, value, true);
    } else if constexpr (std::same_as<T, AnyEntity>) {
        return {script_entity(call, parameter, value, false)};
    } else if constexpr (std::floating_point<T>) {
        if (value.is_number() && std::abs(value.number()) <= std::numeric_limits<T>::max()) [[likely]]
            return static_cast<T>(value.number());
        refuse_argument(parameter, value.is_number() ? "a finite number" : "a number", value);
    } else if constexpr (std::same_as<T, bool>) {
        if (value.kind() != Kind::Bool) refuse_argument(parameter, "true or false", value);
        return value.boolean();
    } else if constexpr (ScriptText<T>) {
        if (value.kind() != Kind::Text) refuse_argument(parameter, "text", value);
        return T(value.text());
    } else {
        if constexpr (std::same_as<T, int>)
            if (value.kind() == Kind::Integer && std::in_range<T>(value.integer()))
                return static_cast<T>(value.integer());
        T object{};
        call.read(parameter.name, reflect::type_of<T>(), &object, value);
        return object;
    }
}

template <class T>
[[gnu::always_inline]] inline T script_argument(ScriptCall& call, const ScriptParameter& parameter,
                                                ScriptRest arguments, std::size_t index) {
    if constexpr (std::same_as<T, ScriptRest>)
        return arguments.subspan(std::min(index, arguments.size()));
    else
        return from_script<T>(call, parameter, index < arguments.size() ? arguments[index] : ScriptValue());
}

template <class T>
[[gnu::always_inline]] inline ScriptValue to_script(ScriptCall& call, const T& value) {
    if constexpr (is_optional<T>)
        return value ? to_script(call, *value) : ScriptValue();
    else if constexpr (std::same_as<T, ScriptValue> || std::same_as<T, bool> || std::same_as<T, Entity>)
        return ScriptValue(value);
    else if constexpr (std::floating_point<T>)
        return ScriptValue(static_cast<double>(value));
    else if constexpr (std::integral<T>)
        return ScriptValue(static_cast<std::int64_t>(value));
    else if constexpr (ScriptText<T>)
        return call.hold(value);
    else
        return call.show(reflect::type_of<T>(), &value);
}

template <class T>
[[gnu::always_inline]] inline void add_results(ScriptCall& call, const T& value) {
    if constexpr (is_optional<T>) {
        value ? add_results(call, *value) : call.add_result({});
    } else if constexpr (Several<T>) {
        std::apply([&](const auto&... each) { (add_results(call, each), ...); }, value);
    } else {
        if constexpr (std::same_as<T, Entity>)
            if (value && !call.world().alive(value)) call.add_pending(value);
        call.add_result(to_script(call, value));
    }
}

/// A command's signature, less the `ScriptCall&` or `World&` that may come first.
template <class Result, class Context, class... Parameters>
struct CommandShape {
    static constexpr std::size_t count = sizeof...(Parameters);

    static std::vector<ScriptParameter> parameters() { return {script_parameter<Parameters>()...}; }
    static std::vector<ScriptParameter> results() { return script_results<Result>(); }

    template <class F>
    static void call(void* function, ScriptCall& call, const ScriptParameter* parameters, ScriptRest arguments) {
        with(*static_cast<F*>(function), call, parameters, arguments, std::index_sequence_for<Parameters...>{});
    }

private:
    template <class F, std::size_t... I>
    static void with(F& function, ScriptCall& call, [[maybe_unused]] const ScriptParameter* parameters,
                     [[maybe_unused]] ScriptRest arguments, std::index_sequence<I...>) {
        // In braces, so that the first bad argument is the one reported.
        [[maybe_unused]] std::tuple<Parameters...> values{
            script_argument<Parameters>(call, parameters[I], arguments, I)...};
        const auto run = [&]() -> decltype(auto) {
            if constexpr (std::is_void_v<Context>)
                return function(std::move(std::get<I>(values))...);
            else if constexpr (std::same_as<Context, World>)
                return function(call.world(), std::move(std::get<I>(values))...);
            else
                return function(call, std::move(std::get<I>(values))...);
        };
        if constexpr (std::is_void_v<Result>)
            run();
        else
            add_results<Result>(call, run());
    }
};

template <class Result, class... Parameters>
struct ShapeOf : CommandShape<Result, void, Parameters...> {};
template <class Result, class... Parameters>
struct ShapeOf<Result, ScriptCall, Parameters...> : CommandShape<Result, ScriptCall, Parameters...> {};
template <class Result, class... Parameters>
struct ShapeOf<Result, World, Parameters...> : CommandShape<Result, World, Parameters...> {};

template <class Result, class... Parameters>
ShapeOf<std::remove_cvref_t<Result>, std::remove_cvref_t<Parameters>...>
shape_of(const std::function<Result(Parameters...)>&);

} // namespace detail
} // namespace orrery
