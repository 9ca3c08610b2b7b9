#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/type_info.hpp>

namespace orrery::detail {

/// A field of a component that entities are looked up by.
struct IndexType {
    const ComponentType* component;
    std::uint64_t (*hash_of)(const void* value);
    bool (*has_key)(const void* value, const void* key);
};

template <auto field>
struct Indexed {
    static_assert(sizeof(field) == 0, "Name the field by a pointer to a component's member, such as &Team::id");
};

template <class T, class K, K T::* field>
struct Indexed<field> {
    using Key = std::remove_const_t<K>;
    static_assert(
        requires(const Key& key) { std::hash<Key>()(key), key == key; },
        "A field that is looked up by value needs == and std::hash");

    static std::uint64_t hash(const Key& key) { return std::hash<Key>()(key); }

    static constexpr IndexType type{&component_type<T>,
                                    [](const void* value) { return hash(static_cast<const T*>(value)->*field); },
                                    [](const void* value, const void* key) -> bool {
                                        return static_cast<const T*>(value)->*field == *static_cast<const Key*>(key);
                                    }};
};

} // namespace orrery::detail
