#pragma once

#include <orrery/reflect/value.hpp>

namespace orrery::reflect {

/// A key that no field claimed, kept so that it can be written back where it was.
struct UnknownKey {
    /// The keys and list indices that lead to the object which held it.
    Value::List path;
    std::string key;
    Value value;
};

using UnknownKeys = std::vector<UnknownKey>;

/// Orders the keys by their objects, so that they hash the same whatever the order of the known keys around them.
void sort_by_path(UnknownKeys& keys);

/// Adds the keys to a freshly encoded value, leaving out those whose object no longer exists.
void restore(const UnknownKeys& keys, Value& encoded);

} // namespace orrery::reflect
