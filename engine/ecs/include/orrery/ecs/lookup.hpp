#pragma once

#include <orrery/ecs/detail/index_type.hpp>
#include <orrery/ecs/detail/param.hpp>

#include <vector>

namespace orrery {

class Store;

namespace detail {

/// Lookup with the types erased.
class LookupBase {
protected:
    LookupBase(Store& store, const IndexType& type);
    explicit LookupBase(ValueIndex& index) : index_(&index), in_system_(true) {}

    Entity find(std::uint64_t hash, const void* key) const;
    std::vector<Entity> all(std::uint64_t hash, const void* key) const;
    std::size_t count(std::uint64_t hash, const void* key) const;

private:
    const ValueIndex& current() const;

    ValueIndex* index_;
    bool in_system_ = false;
};

} // namespace detail

/// Finds entities by the value of a field, such as `Lookup<&Avatar::player>`, in time that follows the number found.
/// The world keeps one index for each such field, and brings it up to date at a cost that follows the changes.
///
/// A cheap handle, good as long as the world. As a system's parameter it reads the component, and knows the values as
/// they were when the system's run began.
template <auto field>
class Lookup : detail::LookupBase {
    using Indexed = detail::Indexed<field>;

public:
    using Key = typename Indexed::Key;

    explicit Lookup(Store& store) : LookupBase(store, Indexed::type) {}
    explicit Lookup(detail::ValueIndex& index) : LookupBase(index) {}

    /// The one in the lowest slot, or null.
    Entity find(const Key& key) const { return LookupBase::find(Indexed::hash(key), &key); }
    /// By rising slot.
    std::vector<Entity> all(const Key& key) const { return LookupBase::all(Indexed::hash(key), &key); }
    std::size_t count(const Key& key) const { return LookupBase::count(Indexed::hash(key), &key); }
};

template <auto field>
struct detail::Param<Lookup<field>> : SharedParam<ValueIndex> {
    static ValueIndex* bind(Binder& binder) { return &binder.index(Indexed<field>::type); }
    static Lookup<field> fetch(ValueIndex* index, const Call&, Entity) { return Lookup<field>(*index); }
};

} // namespace orrery
