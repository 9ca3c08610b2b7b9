#pragma once

#include <orrery/reflect/describe.hpp>
#include <orrery/reflect/detail/aggregate.hpp>

#include <array>
#include <new>

namespace orrery::reflect {

namespace detail {
Type blank_type(const char* spelling, Kind kind, std::size_t size, std::size_t alignment, bool trivial,
                const Lifecycle& lifecycle);
void add_member(Type& owner, const char* spelling, const Type& type, const void* object, const void* member);
void add_enumerators(Type& owner, const char* spelling, std::int64_t first);
void finish(Type& type);

template <class T>
concept Extended = requires { Reflect<T>::make(); };
template <class T>
concept DescribesItself = requires(Describe<T>& type) { T::describe(type); };
template <class T>
concept DescribedBeside = requires(Describe<T>& type) { describe(type); };
template <class T>
concept Described = DescribesItself<T> || DescribedBeside<T>;
template <class T>
concept StringMap = std::same_as<typename T::key_type, std::string> && requires(T map) { map[std::string()]; };

template <class T>
inline constexpr Kind container_kind = Kind::Opaque;
template <class T, class Allocator>
inline constexpr Kind container_kind<std::vector<T, Allocator>> = std::same_as<T, bool> ? Kind::Opaque : Kind::List;
template <class T>
inline constexpr Kind container_kind<std::optional<T>> = Kind::Optional;
template <class T, std::size_t N>
inline constexpr Kind container_kind<std::array<T, N>> = Kind::Array;

template <class T>
struct Element {
    using Type = typename T::value_type;
};
template <StringMap T>
struct Element<T> {
    using Type = typename T::mapped_type;
};
template <class T, std::size_t N>
struct Element<T[N]> {
    using Type = T;
};

template <class T>
constexpr Kind kind_of() {
    // clang-format off
    if constexpr (std::same_as<T, bool>) return Kind::Bool;
    else if constexpr (std::is_integral_v<T>) return sizeof(T) <= 8 ? Kind::Integer : Kind::Opaque;
    else if constexpr (std::same_as<T, float> || std::same_as<T, double>) return Kind::Float;
    else if constexpr (std::same_as<T, std::string>) return Kind::String;
    else if constexpr (std::same_as<T, Value>) return Kind::Any;
    else if constexpr (std::is_enum_v<T>) return Kind::Enum;
    else if constexpr (std::is_array_v<T>) return Kind::Array;
    else if constexpr (container_kind<T> != Kind::Opaque) return container_kind<T>;
    else if constexpr (StringMap<T>) return Kind::Map;
    else if constexpr (std::is_class_v<T> && (std::is_aggregate_v<T> || Described<T>)) return Kind::Struct;
    else return Kind::Opaque;
    // clang-format on
}

template <class T>
constexpr bool is_known() {
    constexpr Kind kind = kind_of<T>();
    if constexpr (Extended<T>)
        return true;
    else if constexpr (kind == Kind::List || kind == Kind::Array || kind == Kind::Optional || kind == Kind::Map)
        return is_known<typename Element<T>::Type>();
    else
        return kind != Kind::Opaque;
}

// A standard container claims to be copyable whatever it holds, and so does a struct around one. Only the members tell.
template <class T, class... Outer>
constexpr bool is_copyable() {
    constexpr Kind kind = kind_of<T>();
    if constexpr ((std::same_as<T, Outer> || ...) || std::is_trivially_copy_constructible_v<T>) {
        return true;
    } else if constexpr (kind == Kind::List || kind == Kind::Array || kind == Kind::Optional || kind == Kind::Map) {
        return is_copyable<typename Element<T>::Type, Outer...>();
    } else if constexpr (kind == Kind::Struct && std::is_aggregate_v<T> && !Extended<T>) {
        auto all = []<class... Members>(const Members&...) {
            return std::bool_constant<(is_copyable<Members, T, Outer...>() && ...)>{};
        };
        return decltype(Binder<member_count<T>()>::visit(std::declval<T&>(), all))::value;
    } else {
        return std::is_copy_constructible_v<T>;
    }
}

template <class T>
constexpr Lifecycle lifecycle_of() {
    // Inside a struct, an array is built, copied and destroyed like any other type.
    struct Boxed {
        T value;
    };
    using Held = std::conditional_t<std::is_array_v<T>, Boxed, T>;
    Lifecycle lifecycle;
    if constexpr (std::is_default_constructible_v<Held>)
        lifecycle.construct = [](const Type&, void* place) { ::new (place) Held(); };
    if constexpr (is_copyable<T>())
        lifecycle.copy = [](const Type&, void* place, const void* from) {
            ::new (place) Held(*static_cast<const Held*>(from));
        };
    if constexpr (std::is_move_constructible_v<Held>)
        lifecycle.move = [](const Type&, void* place, void* from) {
            ::new (place) Held(std::move(*static_cast<Held*>(from)));
        };
    lifecycle.destroy = [](const Type&, void* object) { static_cast<Held*>(object)->~Held(); };
    return lifecycle;
}

template <class T, Kind K>
constexpr Container container_of() {
    Container container;
    container.size = [](const void* object) -> std::size_t {
        if constexpr (K == Kind::Optional)
            return static_cast<const T*>(object)->has_value();
        else
            return static_cast<const T*>(object)->size();
    };
    container.reset = [](void* object, [[maybe_unused]] std::size_t count) {
        T& self = *static_cast<T*>(object);
        self = T();
        if constexpr (K == Kind::List) self.resize(count);
        if constexpr (K == Kind::Optional)
            if (count) self.emplace();
    };
    if constexpr (K == Kind::List) container.data = [](void* list) -> void* { return static_cast<T*>(list)->data(); };
    if constexpr (K == Kind::Optional) container.data = [](void* one) -> void* { return &**static_cast<T*>(one); };
    if constexpr (K == Kind::Map) {
        container.insert = [](void* map, const std::string& key) -> void* { return &(*static_cast<T*>(map))[key]; };
        container.entries = [](const void* map, std::vector<MapEntry>& out) {
            for (const auto& [key, value] : *static_cast<const T*>(map)) out.push_back({key, &value});
        };
    }
    return container;
}

template <class T, std::size_t... I>
void find_members(Type& type, const T& sample, std::index_sequence<I...>) {
    Binder<sizeof...(I)>::visit(sample, [&]<class... Members>(const Members&... members) {
        static_assert(Described<T> || (is_known<Members>() && ...),
                      "a field's type is not reflected: describe that type, or mark the field transient in describe()");
        (add_member(type, spell_member<member_address<T, I>>(), type_of<Members>(), &sample, &members), ...);
    });
}

template <class T, int First, int... I>
void find_enumerators(Type& type, std::integer_sequence<int, I...>) {
    add_enumerators(type, spell_values<static_cast<T>(First + I)...>(), First);
}

template <class T>
void refine(Type& type, const T& sample) {
    Describe<T> description(type, sample);
    if constexpr (DescribesItself<T>)
        T::describe(description);
    else if constexpr (DescribedBeside<T>)
        describe(description);
    finish(type);
}
} // namespace detail

/// For a specialisation of Reflect: T's name, layout and life cycle, under the given kind.
template <class T>
Type basic_type(Kind kind) {
    return detail::blank_type(detail::spell_type<T>(), kind, sizeof(T), alignof(T), std::is_trivially_copyable_v<T>,
                              detail::lifecycle_of<T>());
}

/// The same for a T that is nothing but elements side by side: an Array, a Vector or a Quaternion.
template <class T, class Element>
Type packed_type(Kind kind) {
    constexpr std::size_t stride = sizeof(Element);
    Type type = basic_type<T>(kind);
    type.element = &type_of<Element>;
    type.count = sizeof(T) / stride;
    return type;
}

namespace detail {
template <class T>
Type make_type() {
    constexpr Kind kind = kind_of<T>();
    if constexpr (Extended<T>) {
        return Reflect<T>::make();
    } else if constexpr (!is_known<T>()) {
        return blank_type(spell_type<T>(), Kind::Opaque, sizeof(T), alignof(T), false, {});
    } else if constexpr (kind == Kind::Array) {
        return packed_type<T, typename Element<T>::Type>(kind);
    } else {
        Type type = basic_type<T>(kind);
        if constexpr (kind == Kind::Integer) {
            type.is_signed = std::is_signed_v<T>;
        } else if constexpr (kind == Kind::Enum) {
            using Underlying = std::underlying_type_t<T>;
            type.is_signed = std::is_signed_v<Underlying>;
            constexpr int first = std::is_signed_v<Underlying> ? -16 : 0;
            constexpr int end = std::same_as<Underlying, bool> ? 2 : 128;
            // Without a fixed underlying type, values outside the enum's own are not constants.
            if constexpr (requires { T{Underlying{}}; })
                find_enumerators<T, first>(type, std::make_integer_sequence<int, end - first>{});
            refine(type, static_cast<T>(Underlying{}));
        } else if constexpr (kind == Kind::Struct) {
            static_assert(std::is_default_constructible_v<T>, "a reflected type needs a default constructor");
            const T sample{};
            if constexpr (std::is_aggregate_v<T>)
                find_members(type, sample, std::make_index_sequence<member_count<T>()>{});
            refine(type, sample);
        } else if constexpr (kind == Kind::List || kind == Kind::Optional || kind == Kind::Map) {
            type.element = &type_of<typename Element<T>::Type>;
            type.container = container_of<T, kind>();
        }
        return type;
    }
}
} // namespace detail

/// Whether type_of<T>() knows what is inside T. If not, it gives Kind::Opaque.
template <class T>
concept Reflected = detail::is_known<T>();

template <class T>
const Type& type_of() {
    static const Type type = detail::make_type<std::remove_cv_t<T>>();
    return type;
}

} // namespace orrery::reflect
