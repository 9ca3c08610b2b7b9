#pragma once

#include <orrery/ecs/type_info.hpp>

#include <cstddef>
#include <vector>

namespace orrery::detail {

class Column;
class Table;
struct Component;

/// The component types of one spawn call, in the order given.
struct BundleType {
    const ComponentType* const* types;
    std::size_t count;
    std::uint64_t hash;
};

template <class... Ts>
inline constexpr const ComponentType* bundle_members[] = {&component_type<Ts>..., nullptr};

template <class... Ts>
constexpr BundleType describe_bundle() {
    static_assert(all_distinct<Ts...>, "An entity has at most one of each component: one is listed twice");
    std::uint64_t hash = 0;
    ((hash = combine(hash, component_type<Ts>.hash)), ...);
    return {bundle_members<Ts...>, sizeof...(Ts), hash};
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
