#pragma once

#include <orrery/ecs/detail/hash.hpp>

#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>

// GCC leaves out of a name the namespaces that it shares with this function, so inside `orrery` a game's `Time` and
// `orrery::Time` would be one type.
namespace orrery_names {

/// The compiler's name for a type.
template <class T>
constexpr auto type_name() {
#ifdef _MSC_VER
    constexpr std::string_view text = __FUNCSIG__;
    constexpr auto begin = text.find("type_name<") + 10;
    return text.substr(begin, text.rfind(">(void)") - begin);
#else
    constexpr std::string_view text = __PRETTY_FUNCTION__;
    constexpr auto begin = text.find("T = ") + 4;
    return text.substr(begin, text.size() - 1 - begin);
#endif
}

} // namespace orrery_names

namespace orrery {

/// Where a component's values live. A type chooses with `static constexpr Storage storage = Storage::Sparse;`.
enum class Storage : std::uint8_t {
    Table,  ///< In the columns of its entity's table: the fastest to iterate.
    Sparse, ///< In a set of its own: added and removed without moving the entity.
};

/// How a component type is stored. Specialise it for a type that cannot be given static members.
template <class T>
struct ComponentTraits {
    static constexpr Storage storage = [] {
        if constexpr (requires { requires std::is_same_v<decltype(T::storage), const Storage>; }) return T::storage;
        return Storage::Table;
    }();
    /// With `static constexpr bool immutable = true;` a value can be replaced whole, but not written in place.
    static constexpr bool immutable = requires { requires T::immutable; };
    /// With `static constexpr std::string_view owner = "Name";` only that system may write it.
    static constexpr std::string_view owner = [] {
        if constexpr (requires {
                          requires std::is_same_v<decltype(T::owner), const std::string_view> &&
                                       !std::is_member_pointer_v<decltype(&T::owner)>;
                      })
            return T::owner;
        else
            return std::string_view();
    }();
};

/// A component of one world. Ids are dense and start at 0.
enum class ComponentId : std::uint32_t { None = 0xFFFF'FFFF };

/// All that storage needs to know of a type. Fill one in to define a component at run time.
struct TypeInfo {
    std::string_view name;
    std::uint32_t size = 0; ///< 0 for a tag; otherwise a multiple of the alignment
    std::uint32_t alignment = 1;
    Storage storage = Storage::Table;
    bool immutable = false;
    /// Move-constructs a value, and leaves the source to be destroyed. Null copies the bytes.
    void (*move)(void* to, void* from, const void* context) noexcept = nullptr;
    /// Null does nothing.
    void (*destroy)(void* value, const void* context) noexcept = nullptr;
    /// Handed to the two functions. It must outlive the world.
    const void* context = nullptr;
    /// The name of the one system that may write it, if any. It must outlive the world.
    std::string_view owner;
};

using orrery_names::type_name;

namespace detail {

/// A type with no state, which takes no memory.
template <class T>
constexpr bool is_tag =
    std::is_empty_v<T> && std::is_trivially_copyable_v<T> && std::is_trivially_default_constructible_v<T>;

/// The object that stands for every entity's T.
template <class T>
inline T tag_value{};

template <class T>
constexpr bool is_sparse = ComponentTraits<std::remove_const_t<T>>::storage == Storage::Sparse;

/// A specialisation of the traits may leave the owner out.
template <class T>
constexpr std::string_view owner_of = [] {
    if constexpr (requires { ComponentTraits<T>::owner; })
        return std::string_view(ComponentTraits<T>::owner);
    else
        return std::string_view();
}();

/// A C++ type used as a component. Its address finds it quickly, and its name finds it from another shared library.
struct ComponentType {
    TypeInfo info;
    std::uint64_t hash;
};

template <class T>
constexpr ComponentType describe_component() {
    static_assert(std::is_object_v<T> && !std::is_const_v<T> && !std::is_pointer_v<T> && !std::is_array_v<T>,
                  "A component is a plain type: wrap a pointer or an array in a struct");
    static_assert(std::is_move_constructible_v<T>,
                  "A component must be movable: keep what is not behind a std::unique_ptr");
    TypeInfo info{type_name<T>(), is_tag<T> ? 0 : std::uint32_t{sizeof(T)}, alignof(T), ComponentTraits<T>::storage,
                  ComponentTraits<T>::immutable};
    info.owner = owner_of<T>;
    if constexpr (!std::is_trivially_copyable_v<T>) {
        info.move = [](void* to, void* from, const void*) noexcept {
            ::new (to) T(static_cast<T&&>(*static_cast<T*>(from)));
        };
        info.destroy = [](void* value, const void*) noexcept { static_cast<T*>(value)->~T(); };
    }
    return {info, hash_text(info.name)};
}

template <class T>
inline constexpr ComponentType component_type = describe_component<T>();

/// The type behind `T` or `const T`, where `T` is about to be handed out by reference.
template <class T>
constexpr const ComponentType& accessed_type() {
    static_assert(std::is_const_v<T> || !ComponentTraits<std::remove_const_t<T>>::immutable,
                  "This component is immutable: take it as const, and replace it whole with set()");
    return component_type<std::remove_const_t<T>>;
}

/// A C++ type used as a resource, which need not be movable.
struct ResourceType {
    std::string_view name;
    std::uint64_t hash;
};

template <class T>
inline constexpr ResourceType resource_type{type_name<T>(), mix(hash_text(type_name<T>()))};

template <class T, class... Ts>
constexpr int occurrences = (0 + ... + int{std::is_same_v<T, Ts>});

/// Whether no type but void is listed twice.
template <class... Ts>
constexpr bool all_distinct = ((std::is_void_v<Ts> || occurrences<Ts, Ts...> == 1) && ...);

} // namespace detail
} // namespace orrery
