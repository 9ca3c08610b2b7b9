// What a query or a per-entity system can list besides components and Entity.
#pragma once

#include <orrery/ecs/detail/column.hpp>

namespace orrery {

/// Matches entities that have all of these, without reading them.
template <class... Ts>
struct With {};

/// Matches entities that have none of these.
template <class... Ts>
struct Without {};

/// Matches entities that have at least one of these. List `T*` as well to get at the values.
template <class... Ts>
struct AnyOf {};

/// In a system, matches entities that have all of these, and in which one was added or written since the system last
/// ran, by others. An entity that has only begun to match counts too. The cost follows the number of changes.
template <class... Ts>
struct Changed {};

/// In a system, matches entities that have all of these, and that were given one since the system last ran.
template <class... Ts>
struct Added {};

/// A T that counts as changed only if `write()` is called, where a `T&` always does.
template <class T>
class Mut {
public:
    Mut(T& value, const detail::Column& column, Entity entity) : value_(&value), column_(&column), entity_(entity) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_; }
    T& write() const {
        column_->mark(entity_);
        return *value_;
    }

private:
    T* value_;
    const detail::Column* column_;
    Entity entity_;
};

/// What a term asks of an entity.
enum class Presence : std::uint8_t { Required, Optional, Excluded, AnyOf };

/// What a term does with the value.
enum class Access : std::uint8_t { None, Read, Write, WriteOnDemand };

constexpr bool is_write(Access access) {
    return access == Access::Write || access == Access::WriteOnDemand;
}

} // namespace orrery
