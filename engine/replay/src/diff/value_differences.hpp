#pragma once

#include <orrery/reflect/value.hpp>

namespace orrery::replay {

/// One place at which two values differ. It points into them, and is null for the one that lacks the place.
struct ValueDifference {
    /// Such as `friends[3].name`.
    std::string path;
    const reflect::Value* first = nullptr;
    const reflect::Value* second = nullptr;
    /// So many later items of the same list differ too, and are not given.
    std::size_t further_items = 0;
};

/// Of a list of more than 16 items it gives at most `most_items`. A vector or a colour is given whole. Numbers are
/// compared bit for bit, but for NaNs, which are all alike. Either value may be null.
std::vector<ValueDifference> value_differences(const std::string& path, const reflect::Value* first,
                                               const reflect::Value* second, std::size_t most_items);

/// Each key of either object with its two values, in the first's order and then the second's. `path` is the key.
std::vector<ValueDifference> pair_members(const reflect::Value& first, const reflect::Value& second);

} // namespace orrery::replay
