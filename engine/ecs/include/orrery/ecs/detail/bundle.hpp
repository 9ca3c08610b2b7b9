#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/type_info.hpp>

#include <cstddef>
#include <vector>

namespace orrery::detail {

class Column;
class Table;
struct Component;

/// The size and alignment of a queued command, which is an Entity followed by any values.
struct ItemLayout {
    std::uint32_t size = sizeof(Entity);
    std::uint32_t alignment = alignof(Entity);

    /// Adds a value at the end, and returns its offset.
    constexpr std::uint32_t append(const TypeInfo& type) {
        const std::uint32_t offset = (size + type.alignment - 1) & ~(type.alignment - 1);
        size = offset + type.size;
        alignment = type.alignment > alignment ? type.alignment : alignment;
        return offset;
    }
    constexpr std::uint32_t stride() const { return (size + alignment - 1) & ~(alignment - 1); }

    /// With just that value.
    static constexpr ItemLayout of(const TypeInfo& type) {
        ItemLayout layout;
        layout.append(type);
        return layout;
    }
};

/// Where the value is in a command that has one.
constexpr std::uint32_t value_offset(const TypeInfo& type) {
    return ItemLayout().append(type);
}

/// The component types of one spawn call, in the order given.
struct BundleType {
    const ComponentType* const* types;
    std::size_t count;
    std::uint64_t hash;
    ItemLayout item;              ///< of the call when it is queued
    const std::uint32_t* offsets; ///< of its values there
};

template <class... Ts>
inline constexpr const ComponentType* bundle_members[] = {&component_type<Ts>..., nullptr};

template <class... Ts>
struct BundleLayout {
    ItemLayout item;
    std::uint32_t offsets[sizeof...(Ts) + 1] = {item.append(component_type<Ts>.info)...};
};

template <class... Ts>
inline constexpr BundleLayout<Ts...> bundle_layout{};

template <class... Ts>
constexpr BundleType describe_bundle() {
    static_assert(all_distinct<Ts...>, "An entity has at most one of each component: one is listed twice");
    std::uint64_t hash = 0;
    ((hash = combine(hash, component_type<Ts>.hash)), ...);
    return {bundle_members<Ts...>, sizeof...(Ts), hash, bundle_layout<Ts...>.item, bundle_layout<Ts...>.offsets};
}

template <class... Ts>
inline constexpr BundleType bundle_type = describe_bundle<Ts...>();

/// Where a world puts the values of such a call.
struct Bundle {
    Table* table = nullptr;
    std::vector<Column*> columns; ///< null for a sparse component
    std::vector<Component*> components;
};

} // namespace orrery::detail
