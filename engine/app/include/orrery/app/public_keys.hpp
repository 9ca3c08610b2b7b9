#pragma once

#include <orrery/app/catalog.hpp>

#include <string_view>
#include <vector>

namespace orrery {

/// The keys of the public components, for a message to suggest one from. They are good until another is registered.
inline std::vector<std::string_view> public_keys(const Catalog& catalog) {
    std::vector<std::string_view> keys;
    for (const ComponentEntry& entry : catalog.components())
        if (entry.visibility == Visibility::Public) keys.push_back(entry.key);
    return keys;
}

} // namespace orrery
