#pragma once

#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/value.hpp>

#include <span>

namespace orrery::reflect {

/// A key that no field claimed, kept so that it can be written back where it was.
struct UnknownKey {
    /// The keys and list indices that lead to the object which held it.
    Value::List path;
    std::string key;
    Value value;
    /// From `anchor`: for each index in the path, the hashes of that list's items; empty where an earlier key has them.
    std::vector<std::vector<std::uint64_t>> lists{};
};

using UnknownKeys = std::vector<UnknownKey>;

/// Orders the keys by their objects, so that they hash the same whatever the order of the known keys around them.
void sort_by_path(UnknownKeys& keys);

/// Notes what the lists hold that the keys lie in, so that `follow` can find their items again. Paths begin with the
/// key of one of `roots`; the other keys are left as they are.
void anchor(UnknownKeys& keys, std::span<const Part> roots);

/// The keys at the places that their list items have now. An item is known by its value or, in a list where nothing has
/// moved, come or gone, by its place. The key of an item that is gone, or cannot be told from another, goes to `lost`.
UnknownKeys follow(const UnknownKeys& keys, std::span<const Part> roots, UnknownKeys& lost);

/// Adds the keys to a freshly encoded value, leaving out those whose object no longer exists.
void restore(const UnknownKeys& keys, Value& encoded);

} // namespace orrery::reflect
